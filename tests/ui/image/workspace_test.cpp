#include "app/formats/read.h"
#include "tests/support/corpus.h"
#include "tests/support/images.h"
#include "tests/support/window_driver.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/image/views/picture_view.h"
#include "ui/workspaces/image/views/spectrum_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QOpenGLWidget>
#include <QSpinBox>
#include <QtMath>
#include <gmock/gmock.h>

namespace phasor::test {
namespace {

using testing::HasSubstr;

Image diagonalStripes(SampleType type = SampleType::UInt8) {
    return greyImage(
        300, 200, [](int x, int y) { return 128 + 20 * cosine(0.1 * x + 0.1 * y); }, type);
}

class ImageWindow : public testing::Test {
protected:
    explicit ImageWindow(gpu::Engine engine = gpu::Engine::Cpu) : driver(engine) {}

    ImageWorkspace& tab() const { return dynamic_cast<ImageWorkspace&>(driver.tab()); }
    SpectrumView& spectrum() const { return tab().spectrumView(); }
    PictureView& picture() const { return tab().pictureView(); }
    const std::vector<Step>& filters() const { return tab().document().recipe().steps; }
    template <class T>
    const T& shape(int index = 0) const {
        return std::get<T>(filters().at(index).action);
    }
    double native(const Frequency& frequency) const {
        return tab().document().sampling().toNative(frequency);
    }

    QPoint at(double fx, double fy) const {
        return spectrum().lens().toScreen(QPointF(fx, fy)).toPoint();
    }
    QPoint atPixel(double x, double y, int viewport = 0) const {
        return picture().lens(viewport).toScreen(QPointF(x, y)).toPoint();
    }
    void click(QWidget& view, QPoint position, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(&view, Qt::LeftButton, modifiers, position);
        driver.settle();
    }
    void dragHandle(ShapePart::Role role, QPoint to) {
        const Document& document = tab().document();
        for (const ShapePart& part : partsOf(filters().at(document.selectedStep()).action,
                                             document.sampling(), spectrum().lens()))
            if (part.form == ShapePart::Form::Handle && part.role == role)
                return driver.drag(&spectrum(), part.at.toPoint(), to);
        FAIL() << "no such handle";
    }
    void wheel(QWidget& view, QPoint position, int steps) {
        QWheelEvent event(position, view.mapToGlobal(position), {}, {0, 120 * steps}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &event);
        driver.settle();
    }
    std::string readoutAt(QWidget& view, QPoint position) {
        QMouseEvent event(QEvent::MouseMove, position, view.mapToGlobal(position), Qt::NoButton, {},
                          {});
        QApplication::sendEvent(&view, &event);
        return tab().statusText().toStdString();
    }

    /// The least and greatest grey on the screen in the 16 pixels right of `from`.
    std::pair<int, int> greysFrom(QPoint from) const {
        const QImage screen = picture().grab().toImage();
        std::pair range{255, 0};
        for (int x = 0; x < 16; ++x) {
            const int grey = qGray(screen.pixel(from + QPoint(x, 0)));
            range = {std::min(range.first, grey), std::max(range.second, grey)};
        }
        return range;
    }
    int swingFrom(QPoint from) const { return greysFrom(from).second - greysFrom(from).first; }
    Image exported(const QString& name = "result.png") {
        Progress progress;
        return std::get<Image>(readSource(driver.exportAs("Result", name), {}, progress).data);
    }

    WindowDriver driver;
};

class ImageWindowOnEngine : public ImageWindow, public testing::WithParamInterface<gpu::Engine> {
protected:
    ImageWindowOnEngine() : ImageWindow(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Engines, ImageWindowOnEngine, testing::ValuesIn(gpu::allEngines),
                         [](const auto& engine) {
                             return std::string(gpu::engineName(engine.param));
                         });

TEST_P(ImageWindowOnEngine, ADraggedLowPassIsShownUndoneAndExported) {
    driver.open(diagonalStripes());
    EXPECT_GT(swingFrom(atPixel(220, 60)), 30);
    const QRgb peak = spectrum().grab().toImage().pixel(at(0.1, 0.1));
    EXPECT_GT(qGray(peak), 170);
    EXPECT_LT(qGray(spectrum().grab().toImage().pixel(at(0.1, -0.1))), 110);

    driver.press(Qt::Key_L);
    driver.drag(&spectrum(), at(0.3, 0), at(0, 0.04));
    EXPECT_NEAR(native(shape<Band>().high), 0.04, 0.003);
    EXPECT_GT(swingFrom(atPixel(40, 60)), 30) << "left of the wipe is the original";
    EXPECT_THAT(greysFrom(atPixel(220, 60)), testing::Pair(128, 128));
    EXPECT_LT(qGray(spectrum().grab().toImage().pixel(at(0.1, 0.1))), qGray(peak) - 50)
        << "what is rejected is veiled";
    // The profiles need the image's own size, which radix2 refuses; the mask has a margin to widen.
    EXPECT_EQ(
        driver.notices().join(" ").toStdString(),
        GetParam() == gpu::Engine::Radix2
            ? "the radix2 engine takes powers of two only, not 300; use compute, fragment or cpu"
            : "");
    EXPECT_TRUE(picture().findChild<QOpenGLWidget*>() != nullptr || !gpu::usesOpenGl(GetParam()));
    EXPECT_EQ(picture().shown().result->texture() != 0, gpu::usesOpenGl(GetParam()));
    EXPECT_LE(largestDifference(exported(), greyImage(300, 200, [](int, int) { return 128; })), 1);

    driver.press({"Ctrl+Z"});
    EXPECT_TRUE(filters().empty());
    EXPECT_GT(swingFrom(atPixel(220, 60)), 30);
}

TEST_F(ImageWindow, TheMoonLandingGoesFromOpenToExport) {
    SKIP_WITHOUT_CORPUS();
    const Image original = std::get<Image>(
        driver.open(corpusFile("images/moonlanding.png")).document().source()->data);
    driver.press(Qt::Key_L);
    click(spectrum(), at(0.07, 0));
    const auto roughness = [](const Image& image) {
        double sum = 0;
        for (int x = 1; x < image.width; ++x)
            sum += std::abs(image.value(x, 300) - image.value(x - 1, 300));
        return sum;
    };
    EXPECT_LT(roughness(exported()), roughness(original) / 10);
}

TEST_F(ImageWindow, ANotchSnapsToItsPeakAndHasHandles) {
    driver.open(diagonalStripes());
    driver.press(Qt::Key_N);
    click(spectrum(), at(-0.1, -0.1) + QPoint(4, -3));
    EXPECT_NEAR(native(shape<ImageNotch>().fx), -0.1, 1e-4);
    EXPECT_NEAR(native(shape<ImageNotch>().fy), -0.1, 1e-4);
    EXPECT_LE(swingFrom(atPixel(220, 60)), 1);

    const double radius = native(shape<ImageNotch>().radius);
    dragHandle(ShapePart::Role::Radius, at(-0.1, -0.1) + QPoint(42, 0));
    EXPECT_GT(native(shape<ImageNotch>().radius), 2 * radius);
    driver.drag(&spectrum(), at(0.1, 0.1), at(0.33, -0.27));
    EXPECT_NEAR(native(shape<ImageNotch>().fx), -0.33, 0.02)
        << "the mirror partner moves the notch too";
    EXPECT_NEAR(native(shape<ImageNotch>().fy), 0.27, 0.02);
    EXPECT_GT(swingFrom(atPixel(220, 60)), 30);
    EXPECT_EQ(tab().document().undoStack().count(), 3);

    click(spectrum(), at(0.1, 0.1) + QPoint(5, 0), Qt::ShiftModifier);
    EXPECT_GT(native(shape<ImageNotch>(1).fx), 0.105);
}

TEST_F(ImageWindow, RingsAreRoundAndTheirEdgesCanCross) {
    driver.open(diagonalStripes());
    EXPECT_NEAR((at(0.3, 0) - at(0, 0)).x(), (at(0, 0.3) - at(0, 0)).y(), 1);
    driver.press(Qt::Key_G);
    driver.drag(&spectrum(), at(0.2, 0), at(0, 0.08));
    EXPECT_NEAR(native(shape<Band>().low), 0.08, 0.004);
    EXPECT_NEAR(native(shape<Band>().high), 0.2, 0.004);
    driver.drag(&spectrum(), at(0, -0.08), at(-0.35, 0));
    EXPECT_NEAR(native(shape<Band>().low), 0.2, 0.004);
    EXPECT_NEAR(native(shape<Band>().high), 0.35, 0.004);
    EXPECT_LT(swingFrom(atPixel(220, 60)), 5);
}

TEST_F(ImageWindow, ADraggedRingKeepsItsUnit) {
    driver.open(diagonalStripes()).document().addStep(Band{.high = {4, "px"}});
    driver.drag(&spectrum(), at(0.25, 0), at(0.125, 0));
    EXPECT_EQ(shape<Band>().high.unit, "px");
    EXPECT_NEAR(shape<Band>().high.value, 8, 0.25);
}

TEST_F(ImageWindow, WedgesLinesAndLatticesRemoveWhatTheyAreLaidOn) {
    driver.open(diagonalStripes());
    for (const Qt::Key tool : {Qt::Key_T, Qt::Key_I, Qt::Key_W}) {
        driver.press({"Ctrl+Z"});
        driver.press(tool);
        click(spectrum(), tool == Qt::Key_T ? at(0.1, 0.1) : at(0.4, 0.4));
        ASSERT_EQ(filters().size(), 1U);
        EXPECT_LE(swingFrom(atPixel(220, 60)), 3) << filters()[0].title().toStdString();
    }
    EXPECT_NEAR(shape<Wedge>().angle, 135, 0.5);
    dragHandle(ShapePart::Role::Angle, at(0, -0.4) + QPoint(1, 0));
    EXPECT_EQ(shape<Wedge>().angle, 90);
    dragHandle(ShapePart::Role::Width, at(-0.1, -0.4));
    EXPECT_NEAR(shape<Wedge>().opening, 28, 1);
    EXPECT_GT(swingFrom(atPixel(220, 60)), 30);
}

/// Waves of 0.15 cycles a pixel, each given as its direction in degrees and its amplitude.
Image wavesAround(const std::vector<std::pair<double, double>>& waves) {
    return greyImage(300, 200, [&](int x, int y) {
        double level = 128;
        for (const auto& [degrees, amplitude] : waves) {
            const auto frequency = std::polar(0.15, qDegreesToRadians(degrees));
            level += amplitude * cosine(frequency.real() * x - frequency.imag() * y);
        }
        return level;
    });
}

TEST_F(ImageWindow, OneClickLaysALatticeOnAHexagonalCrystal) {
    driver.open(wavesAround({{0, 20}, {57, 14}, {118.5, 17}}));
    driver.press(Qt::Key_T);
    click(spectrum(), at(0.15, 0));
    EXPECT_NEAR(native(shape<Lattice>().bx), 0.15 * std::cos(qDegreesToRadians(57.0)), 0.001);
    EXPECT_NEAR(native(shape<Lattice>().by), -0.15 * std::sin(qDegreesToRadians(57.0)), 0.001);
}

TEST_F(ImageWindow, OneClickLaysALatticeOnOneSquareScreenAmongStrongerOnes) {
    driver.open(wavesAround({{0, 6}, {90, 6}, {30, 20}, {120, 20}, {60, 20}, {150, 20}}));
    driver.press(Qt::Key_T);
    click(spectrum(), at(0.15, 0));
    EXPECT_NEAR(native(shape<Lattice>().bx), 0, 0.001);
    EXPECT_NEAR(native(shape<Lattice>().by), -0.15, 0.001);
}

TEST_F(ImageWindow, ALongNumberIsShownFromItsSignAndWhole) {
    driver.open(diagonalStripes());
    tab().document().addStep(ImageNotch{{-0.00434642, "/px"}, {0.1, "/px"}});
    driver.settle();
    const auto fields = tab().findChildren<QLineEdit*>();
    const auto found = std::ranges::find(fields, QString("-0.00434642"), &QLineEdit::text);
    ASSERT_NE(found, fields.end());
    QLineEdit& field = **found;
    field.grab();
    EXPECT_EQ(field.cursorPositionAt(field.rect().topLeft()), 0);
    EXPECT_EQ(field.cursorPositionAt(field.rect().topRight()), field.text().size());
    EXPECT_GT(field.width(), field.fontMetrics().horizontalAdvance(field.text()) + 16);
}

TEST_F(ImageWindow, TheViewMenuChoosesWhatThePictureShows) {
    driver.open(diagonalStripes());
    driver.open(diagonalStripes());
    driver.choose({"View", "Removed"});
    EXPECT_EQ(picture().mode(), PictureView::Mode::Removed);
}

TEST_F(ImageWindow, BrushesPaintAndTheEraserRubsOut) {
    driver.open(diagonalStripes());
    driver.press(Qt::Key_3);
    driver.press(Qt::Key_B);
    driver.drag(&spectrum(), at(0.1, 0.3), at(0.1, 0.05));
    EXPECT_LE(swingFrom(atPixel(220, 60)), 1);

    driver.press(Qt::Key_O);
    driver.drag(&picture(), atPixel(200, 150), atPixel(260, 150));
    const Image result = exported();
    const Image original = diagonalStripes();
    EXPECT_EQ(result.value(230, 150), original.value(230, 150));
    EXPECT_EQ(result.value(230, 60), 128);

    driver.press(Qt::Key_E);
    driver.drag(&spectrum(), at(-0.05, -0.1), at(-0.2, -0.1));
    EXPECT_GT(swingFrom(atPixel(220, 60)), 30);
    EXPECT_EQ(filters().size(), 1U);
    EXPECT_EQ(tab().document().recipe().scope.protections.size(), 1U);
    EXPECT_EQ(tab().document().undoStack().count(), 3);
}

TEST_F(ImageWindow, TheResultIsShownFourWays) {
    driver.open(diagonalStripes()).document().addStep(ImageNotch{{0.1}, {0.1}});
    driver.settle();
    driver.drag(&picture(), atPixel(150, 100), atPixel(290, 100));
    EXPECT_GT(swingFrom(atPixel(220, 60)), 30);
    driver.press(Qt::Key_2);
    wheel(picture(), atPixel(100, 100, 1), 2);
    EXPECT_GT(swingFrom(atPixel(100, 100, 0)), 30);
    EXPECT_LE(swingFrom(atPixel(100, 100, 1)), 1);
    driver.click("Result");
    EXPECT_LE(swingFrom(atPixel(100, 100)), 1);
    driver.click("Removed");
    EXPECT_GT(swingFrom(atPixel(100, 100)), 70);
}

TEST_F(ImageWindow, ZoomHoldsThePointUnderTheCursor) {
    driver.open(diagonalStripes());
    const QPoint peak = at(0.1, 0.1);
    const double fitted = spectrum().lens().scale;
    wheel(spectrum(), peak, 6);
    EXPECT_NEAR(spectrum().lens().scale, 4 * fitted, 1e-6);
    EXPECT_LE((at(0.1, 0.1) - peak).manhattanLength(), 4);
    EXPECT_GT(qGray(spectrum().grab().toImage().pixel(at(0.1, 0.1))), 170);
    const QPoint before = at(0, 0);
    driver.drag(&spectrum(), peak, peak + QPoint(30, -20));
    EXPECT_EQ(at(0, 0), before + QPoint(30, -20));
    driver.press({"Ctrl+0"});
    EXPECT_EQ(spectrum().lens().scale, fitted);
}

TEST_F(ImageWindow, TheCursorReadsPeriodAngleAndLevel) {
    Image scan = diagonalStripes(SampleType::Float32);
    scan.pixelSize = {1.0 / 600, 1.0 / 600, 0, "inch"};
    driver.open(scan);
    for (int round = 0; round < 4; ++round)
        wheel(spectrum(), at(0.1, 0.1), 4);
    const std::string text = readoutAt(spectrum(), at(0.1, 0.1));
    EXPECT_NEAR(QString::fromStdString(text).section("period ", 1).section(' ', 0, 0).toDouble(),
                7.071, 0.004);
    for (const char* part : {"84.9 lpi", "135.0°", "20.0 dB"})
        EXPECT_THAT(text, HasSubstr(part));
    EXPECT_THAT(readoutAt(picture(), atPixel(40.5, 60.5)),
                testing::AllOf(HasSubstr("x 40, y 60"), HasSubstr("148")));
}

TEST_F(ImageWindow, AStackHasPagesAndAVolumeHasSlices) {
    driver.open(imageOf({.width = 40, .height = 30, .pages = 4},
                        [](int, int, int, int page) { return page % 2 == 0 ? 100 : 200; }));
    driver.press(Qt::Key_PageDown);
    EXPECT_THAT(greysFrom(atPixel(30, 20)), testing::Pair(200, 200));
    tab().document().edit("Set up", [](Recipe& recipe) {
        recipe = {.steps = {{Band{.high = {0.1}}}}, .border = Border::Periodic};
    });
    driver.click("Transform in 3D");
    EXPECT_THAT(greysFrom(atPixel(30, 20)), testing::Pair(150, 150));
    EXPECT_THAT(
        tab().findChildren<QSpinBox*>(), testing::Contains(testing::Truly([](const QSpinBox* box) {
            return box->accessibleName() == "Slice" && box->isVisible() && box->minimum() == -2;
        })));
    EXPECT_EQ(exported("stack.tif").value(5, 5, 0, 2), 150);
}

TEST_F(ImageWindow, EachAxisOfAStackHasASliderAndChannelsNeverMix) {
    driver.open(imageOf(
        {.width = 40,
         .height = 30,
         .pages = 8,
         .axes = {{'Z', 4, 0.5, "µm"}, {'C', 2, 0, {}, {"DAPI", "GFP"}}}},
        [](int, int, int, int page) { return 100 * (page % 2) + (page / 2 % 2 == 0 ? 80 : 120); }));
    driver.press(Qt::Key_PageDown);
    for (QSpinBox* box : tab().findChildren<QSpinBox*>())
        if (box->accessibleName() == "Channel")
            box->setValue(2);
    driver.settle();
    EXPECT_EQ(tab().pageInView(), 3);
    EXPECT_THAT(greysFrom(atPixel(30, 20)), testing::Pair(220, 220));
    tab().document().edit("Set up", [](Recipe& recipe) {
        recipe = {.steps = {{Band{.high = {0.1}}}},
                  .border = Border::Periodic,
                  .image = {.volume = true}};
    });
    driver.settle();
    EXPECT_THAT(greysFrom(atPixel(30, 20)), testing::Pair(200, 200));
    const Image stack = exported("stack.tif");
    EXPECT_EQ(stack.value(5, 5, 0, 2), 100);
    EXPECT_EQ(stack.axes.size(), 2U);
}

TEST_F(ImageWindow, ExportOffersWhatTheFormatCanDo) {
    driver.open(imageOf({.width = 40, .height = 30},
                        [](int x, int, int, int) { return x % 2 == 0 ? 100 : 201; }));
    tab().document().edit("Set up", [](Recipe& recipe) {
        recipe = {.steps = {{Band{.high = {0.1}}}}, .border = Border::Periodic};
    });
    driver.press({"Ctrl+E"});
    const auto pick = [&](const QString& name, const QString& choice) {
        for (QComboBox* box : QApplication::activeModalWidget()->findChildren<QComboBox*>())
            if (const int index = box->findText(choice, Qt::MatchContains);
                box->isVisible() && box->accessibleName() == name && index >= 0) {
                box->setCurrentIndex(index);
                emit box->activated(index);
                return true;
            }
        return false;
    };
    EXPECT_FALSE(pick("Depth", "float")) << "PNG has none";
    ASSERT_TRUE(pick("Format", "TIFF"));
    ASSERT_TRUE(pick("Depth", "float"));
    driver.answerFileDialog(driver.scratch("floats.tif"));
    Progress progress;
    EXPECT_NEAR(readImage(driver.scratch("floats.tif"), progress).value(7, 7), 150.5, 1e-3);
}

TEST_F(ImageWindow, AProjectKeepsTheOutputTheAlphaAndTheView) {
    const Image source = noiseImage({.width = 60, .height = 40, .channels = 4});
    driver.open(source);
    driver.press(Qt::Key_L);
    click(spectrum(), at(0.1, 0));
    driver.press(Qt::Key_4);
    wheel(picture(), atPixel(20, 20), 3);
    const Image before = exported();
    const QJsonObject view = tab().viewState();
    driver.press({"Ctrl+S"});
    driver.answerFileDialog(driver.scratch("work.phasor"));
    driver.press({"Ctrl+W"});
    driver.open(driver.scratch("work.phasor"));
    EXPECT_EQ(tab().viewState(), view);
    const Image after = exported("again.png");
    EXPECT_EQ(largestDifference(before, after), 0);
    EXPECT_GT(largestDifference(source, after), 50);
    for (int x = 0; x < 60; ++x)
        EXPECT_EQ(after.value(x, 7, 3), source.value(x, 7, 3));
}

TEST_F(ImageWindow, TinyFlatAndThinImagesTakeEveryTool) {
    for (const QSize size : {QSize(1, 1), QSize(1, 97), QSize(900, 2)}) {
        driver.open(greyImage(size.width(), size.height(), [](int, int) { return 7; }));
        for (QAction* tool : tab().tools()) {
            tool->trigger();
            driver.drag(&spectrum(), at(0.2, 0.1), at(0, 0), 2);
            driver.drag(&picture(), picture().rect().center(), {3, 3}, 2);
        }
        EXPECT_EQ(driver.notices().join(" ").toStdString(), "") << size.width();
        EXPECT_EQ(exported("flat.tif").value(0, 0), 7);
    }
}

} // namespace
} // namespace phasor::test
