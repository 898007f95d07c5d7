#include "app/formats/read.h"
#include "app/formats/write.h"
#include "tests/support/images.h"
#include "tests/support/window_driver.h"
#include "ui/workspaces/image/analysis/profile_plot.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/image/views/picture_view.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QRandomGenerator>
#include <gmock/gmock.h>

namespace phasor::test {
namespace {

double rings(int x, int y) {
    return 90 + static_cast<int>(std::sqrt(std::hypot(x - 120, y - 70))) % 3 * 35;
}

/// One wave on the left half and another on the right.
Image twoHalves() {
    return greyImage(
        300, 200,
        [](int x, int y) { return 128 + (x < 150 ? 20 * cosine(x / 8.0) : 10 * cosine(y / 5.0)); },
        SampleType::UInt8);
}

class ImageAnalysisWindow : public testing::Test {
protected:
    template <class Widget>
    Widget& named(const QString& name) {
        for (auto* widget : driver.window.findChildren<Widget*>())
            if (widget->accessibleName() == name && widget->isVisible())
                return *widget;
        throw std::runtime_error("the window lacks " + name.toStdString());
    }
    PictureView& picture() const {
        return dynamic_cast<ImageWorkspace&>(driver.tab()).pictureView();
    }
    QPoint atPixel(double x, double y) const {
        return picture().lens(0).toScreen(QPointF(x, y)).toPoint();
    }
    const Recipe& recipe() const { return driver.tab().document().recipe(); }
    const Image& original() const {
        return std::get<Image>(driver.tab().document().source()->data);
    }

    void showTab(int index) {
        auto& tabs = named<QTabBar>("Measurements");
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
        driver.settle();
    }
    void type(const QString& field, const QString& text) {
        auto& box = named<QLineEdit>(field);
        box.selectAll();
        QTest::keyClicks(&box, text);
        QTest::keyClick(&box, Qt::Key_Return);
        driver.settle();
    }
    Image exported(const QString& name = "result.png") {
        Progress progress;
        return std::get<Image>(readSource(driver.exportAs("Result", name), {}, progress).data);
    }

    WindowDriver driver;
};

TEST_F(ImageAnalysisWindow, TheRadialProfileHasTheSpectrumsUnit) {
    Image image = twoHalves();
    image.pixelSize = {.x = 0.5, .y = 0.5, .unit = "µm"};
    driver.open(image);
    const QCPAxis* axis = named<ProfilePlot>("Radial profile").xAxis;
    EXPECT_EQ(axis->label().toStdString(), "Frequency (cycles/µm)");
    ASSERT_GT(axis->tickVector().size(), 2);
    for (qsizetype tick = 0; tick < axis->tickVector().size(); ++tick)
        EXPECT_NEAR(axis->tickVectorLabels()[tick].toDouble(), 2 * axis->tickVector()[tick], 1e-9);
}

TEST_F(ImageAnalysisWindow, RemovePatternIsOneClickAndOneUndoStep) {
    driver.open(greyImage(
        300, 200,
        [](int x, int y) {
            return rings(x, y) + 20 * cosine(0.113 * x + 0.171 * y) +
                   12 * cosine(0.27 * x - 0.09 * y);
        },
        SampleType::UInt8));
    driver.click("Remove Pattern");
    ASSERT_EQ(recipe().steps.size(), 1);
    EXPECT_EQ(recipe().steps[0].parts.size(), 2);
    EXPECT_LE(largestDifference(exported(), greyImage(300, 200, rings)), 1);
    driver.press(Qt::Key_P);
    EXPECT_EQ(recipe().steps.size(), 1);
    driver.press({"Ctrl+Z"});
    EXPECT_TRUE(recipe().steps.empty());

    driver.open(greyImage(300, 200, rings, SampleType::UInt8));
    driver.press(Qt::Key_P);
    EXPECT_TRUE(recipe().steps.empty());
    EXPECT_TRUE(driver.notices().join(' ').contains("No pattern was found"));
}

TEST_F(ImageAnalysisWindow, DenoiseIsASwitchThatFollowsUndo) {
    const auto noise = [](int x, int y) { return QRandomGenerator(x + 1000 * y).bounded(41) - 20; };
    driver.open(greyImage(
        96, 64, [&](int x, int y) { return 128 + noise(x, y); }, SampleType::UInt8));
    driver.press(Qt::Key_D);
    EXPECT_LE(largestDifference(exported(), greyImage(96, 64, [](int, int) { return 128; })), 9);
    const QAction* action = driver.tab().commands().at(1);
    EXPECT_TRUE(action->isChecked());
    const ProfilePlot& radial = named<ProfilePlot>("Radial profile");
    const auto levelOf = [&](int graph) {
        double sum = 0;
        for (const QCPGraphData& point : *radial.graph(graph)->data())
            sum += point.value;
        return sum / radial.graph(graph)->dataCount();
    };
    EXPECT_NEAR(levelOf(2), levelOf(1), 1.5) << "the noise is all of this picture's spectrum";
    driver.press({"Ctrl+Z"});
    EXPECT_FALSE(action->isChecked());
}

TEST_F(ImageAnalysisWindow, APeakIsListedLocatedAndRemoved) {
    driver.open(twoHalves());
    const Table radial = named<ProfilePlot>("Radial profile").table();
    EXPECT_GT(radial.columns[2].value(37), 100 * radial.columns[2].value(100));
    showTab(2);
    auto& rows = named<QTreeWidget>("Peaks");
    ASSERT_GE(rows.topLevelItemCount(), 2);
    EXPECT_NEAR(rows.topLevelItem(0)->text(0).remove(" px").toDouble(), 8, 0.05);
    EXPECT_EQ(rows.topLevelItem(1)->text(1), "90.0°");

    QTest::mouseClick(rows.viewport(), Qt::LeftButton, {},
                      rows.visualItemRect(rows.topLevelItem(0)).center());
    driver.settle();
    const QImage screen = picture().grab().toImage();
    EXPECT_GT(qGray(screen.pixel(atPixel(70, 60))), qGray(screen.pixel(atPixel(230, 60))) + 80);
    driver.click("Copy these numbers");
    EXPECT_TRUE(QGuiApplication::clipboard()->text().startsWith("fx (/px)\tfy"));
    driver.click("Notch");
    EXPECT_NEAR(std::get<ImageNotch>(recipe().steps.at(0).action).fx.value, 0.125, 0.001);
    EXPECT_TRUE(rows.selectedItems().isEmpty());
}

TEST_F(ImageAnalysisWindow, SeveralPeaksAreKeptInThePicturesUnit) {
    const auto lattice = [](int x, int y) {
        return 128 + 30 * cosine(x / 8.0) + 20 * cosine((x + y) / 16.0);
    };
    Image image =
        greyImage(256, 256, [&](int x, int y) { return lattice(x, y) + 9 * cosine(y / 4.0); });
    image.pixelSize = {.x = 0.03, .y = 0.03, .unit = "nm"};
    driver.open(image);
    showTab(2);
    auto& rows = named<QTreeWidget>("Peaks");
    EXPECT_EQ(rows.topLevelItem(0)->text(0), "0.24 nm (8 px)");
    EXPECT_EQ(rows.topLevelItem(1)->text(2), "45.0°");
    for (const int row : {0, 1})
        rows.topLevelItem(row)->setSelected(true);
    driver.click("Keep");
    ASSERT_EQ(recipe().steps.size(), 2);
    EXPECT_EQ(recipe().steps[0].title().toStdString(), "Notch 0.24 nm at 0°");
    EXPECT_NEAR(exported("kept.tif").value(100, 120), lattice(100, 120), 0.5);
    driver.press({"Ctrl+Z"});
    EXPECT_TRUE(recipe().steps.empty());
}

TEST_F(ImageAnalysisWindow, ARegionLimitsRemovePattern) {
    driver.open(twoHalves());
    driver.press(Qt::Key_R);
    driver.drag(&picture(), atPixel(170, 20), atPixel(280, 150));
    driver.press(Qt::Key_P);
    const Image result = exported();
    EXPECT_NEAR(result.value(200, 50), 128, 1);
    EXPECT_EQ(result.value(200, 170), 138);
    EXPECT_EQ(result.value(40, 50), 148);
}

TEST_F(ImageAnalysisWindow, ALevelledPictureIsSeenAndTheCursorReadsIt) {
    driver.open(greyImage(200, 200, [](int x, int y) {
        return 5.0 * (y - 99.5) + (std::hypot(x - 150, y - 100) < 20 ? 2 : 0);
    }));
    driver.tab().document().addStep(Level{Level::What::Plane});
    driver.settle();
    const QImage screen = picture().grab().toImage();
    EXPECT_GT(qGray(screen.pixel(atPixel(150, 100))), qGray(screen.pixel(atPixel(150, 60))) + 200);

    QMouseEvent move(QEvent::MouseMove, atPixel(150.5, 110.5), QPointF(), Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(&picture(), &move);
    driver.settle();
    EXPECT_THAT(driver.tab().statusText().toStdString(),
                testing::ContainsRegex("original 54.5 .* result (2|1.99)"));
}

TEST_F(ImageAnalysisWindow, ADraggedRegionIsMeasuredAlone) {
    driver.open(twoHalves());
    driver.press(Qt::Key_R);
    driver.drag(&picture(), atPixel(170, 20), atPixel(280, 150));
    showTab(2);
    auto& rows = named<QTreeWidget>("Peaks");
    EXPECT_NEAR(rows.topLevelItem(0)->text(0).remove(" px").toDouble(), 5, 0.01);
    EXPECT_NEAR(rows.topLevelItem(0)->text(3).toDouble(), 10, 0.3);
    showTab(4);
    driver.click("Open in a New Tab");
    EXPECT_NEAR(original().width, 110, 2);
}

TEST_F(ImageAnalysisWindow, TheShiftToAnotherTabOrAFileIsFound) {
    Progress progress;
    writeData(greyImage(
                  200, 150, [](int x, int y) { return rings(x + 5, y + 11); }, SampleType::UInt8),
              driver.scratch("third.png"), progress);
    driver.open(greyImage(200, 150, [](int x, int y) { return rings(x + 7, y + 3); }));
    driver.open(greyImage(200, 150, rings));
    driver.choose({"Tools", "Find Shift"});
    EXPECT_EQ(named<QLineEdit>("Shift").text(), "dx -7 px, dy -3 px");
    QTest::keyClick(&named<QComboBox>("Second image"), Qt::Key_End);
    driver.answerFileDialog(driver.scratch("third.png"));
    EXPECT_EQ(named<QLineEdit>("Shift").text(), "dx -5 px, dy -11 px");
}

TEST_F(ImageAnalysisWindow, DeconvolveUndoesConvolve) {
    driver.open(greyImage(7, 1, [](int, int) { return 1; }));
    const Image sharp =
        greyImage(120, 100, [](int x, int y) { return std::hypot(x - 60, y - 50) < 30 ? 200 : 0; });
    driver.open(sharp);
    driver.choose({"Tools", "Convolve"});
    driver.click("Open Result");
    EXPECT_NEAR(original().value(30, 50), 200 * 3 / 7.0, 0.01);
    const double blurredError = largestDifference(original(), sharp);

    driver.choose({"Tools", "Add Step", "Deconvolve"});
    QTest::keyClick(&named<QComboBox>("Blur"), Qt::Key_M);
    driver.settle();
    type("Length", "7");
    EXPECT_TRUE(picture().shown().exact);
    EXPECT_NE(picture().shown().result, picture().shown().original);
    EXPECT_LT(largestDifference(exported("result.tif"), sharp), blurredError / 3);
}

TEST_F(ImageAnalysisWindow, ACropStartsFromTheRegionAndIsDraggedByItsSides) {
    driver.open(twoHalves());
    driver.press(Qt::Key_R);
    driver.drag(&picture(), atPixel(170, 20), atPixel(280, 150));
    driver.press(Qt::Key_V);
    driver.choose({"Tools", "Add Step", "Crop"});
    driver.drag(&picture(), atPixel(170, 60), atPixel(100, 60));
    const QRect box = std::get<Crop>(recipe().steps.at(0).action).rectangle();
    EXPECT_NEAR(box.left(), 100, 2);
    EXPECT_NEAR(box.right(), 279, 2);
    const Image result = exported();
    EXPECT_EQ(result.rectangle().size(), box.size());
    EXPECT_EQ(result.value(3, 7), original().value(box.x() + 3, box.y() + 7));
}

TEST_F(ImageAnalysisWindow, StepsAreSelectedMovedLimitedAndRemovedInTheList) {
    driver.open(twoHalves());
    for (const char* step : {"Denoise", "Low-pass", "Wedge"})
        driver.choose({"Tools", "Add Step", step});
    auto& list = named<QTreeWidget>("Step list");
    const auto order = [&] {
        QStringList keys;
        for (const Step& step : recipe().steps)
            keys << infoOf(step.action).key;
        return keys.join(' ').toStdString();
    };
    const auto clickRow = [&](int row, Qt::KeyboardModifiers keys) {
        QTest::mouseClick(list.viewport(), Qt::LeftButton, keys,
                          list.visualItemRect(list.topLevelItem(row)).center());
    };
    EXPECT_EQ(order(), "band wedge denoise");
    clickRow(0, {});
    clickRow(1, Qt::ShiftModifier);
    driver.press({"Ctrl+Down"});
    EXPECT_EQ(order(), "denoise band wedge");
    type("Strength", "40");
    EXPECT_EQ(recipe().steps[1].strength + recipe().steps[2].strength, 0.8);

    driver.press(Qt::Key_R);
    driver.drag(&picture(), atPixel(170, 20), atPixel(280, 150));
    clickRow(0, {});
    driver.press(Qt::Key_Delete);
    clickRow(1, Qt::ShiftModifier);
    for (QAction* action : list.actions())
        if (action->text().contains("Limit"))
            action->trigger();
    const Image result = exported();
    EXPECT_EQ(result.value(2, 100), original().value(2, 100));
    EXPECT_NE(result.value(200, 100), original().value(200, 100));
    for (int undone = 0; undone < 4; ++undone)
        driver.press({"Ctrl+Z"});
    EXPECT_EQ(order(), "band wedge denoise");
}

} // namespace
} // namespace phasor::test
