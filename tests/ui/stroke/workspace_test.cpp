#include "app/formats/read.h"
#include "tests/support/corpus.h"
#include "tests/ui/stroke/stroke_window.h"

namespace phasor::test {
namespace {

Strokes strokesIn(const QString& path) {
    Progress progress;
    return std::get<Strokes>(readSource(path, {}, progress).data);
}

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class StrokeJob : public testing::TestWithParam<gpu::Engine> {};

INSTANTIATE_TEST_SUITE_P(Engines, StrokeJob, testing::ValuesIn(gpu::allEngines),
                         [](const auto& tested) { return std::string(engineName(tested.param)); });

TEST_P(StrokeJob, GoesFromOpenToExport) {
    StrokeWindow user(GetParam());
    QByteArray table = "x,y\n";
    for (const Point point : jittered(sampled(flowerAt, 400, true), 0.5, 1).points)
        table += QByteArray::number(point.real()) + ',' + QByteArray::number(point.imag()) + '\n';
    QFile file(user.scratch("flower.csv"));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly) && file.write(table) > 0 && file.flush());
    user.open(file.fileName());
    EXPECT_TRUE(user.band().automatic);
    EXPECT_LT(largestGap(user.results().at(0), sampled(flowerAt, 400, true)), 0.5);
    EXPECT_GT(user.inkNear(user.canvas(), 130, theme().accent), 6);
    for (const double harmonic : {-4, 1, 6})
        EXPECT_GT(user.inkNear(user.spectrum(), {harmonic, 8}, theme().accent), 10) << harmonic;
    const QPointF overBar = user.pixelIn(user.spectrum(), {6, 8});
    QMouseEvent hover(QEvent::MouseMove, overBar, user.spectrum().mapToGlobal(overBar),
                      Qt::NoButton, {}, {});
    QApplication::sendEvent(&user.spectrum(), &hover);
    EXPECT_THAT(user.tab().statusText().toStdString(),
                testing::HasSubstr("Harmonic 6 (clockwise): radius 15"));

    // Below harmonic 4 only a circle is left, of the flower's area.
    const double automatic = user.workspace().frame().spectrum.edge.cutoff();
    user.drag(&user.spectrum(), user.pixelIn(user.spectrum(), {-automatic, 1}),
              user.pixelIn(user.spectrum(), {-1.8, 1}));
    EXPECT_FALSE(user.band().automatic);
    EXPECT_GT(user.inkNear(user.spectrum(), {6, 8}, theme().original), 10);
    const Stroke exported = strokesIn(user.exportAs("Result", "round.csv")).strokes.at(0);
    for (const Point point : exported.points)
        ASSERT_NEAR(std::abs(point), std::sqrt(100 * 100 + 30 * 30 / 2), 0.3);
    EXPECT_LT(largestGap(exported, user.results()[0]), 1e-3);
    EXPECT_EQ(user.inkNear(user.canvas(), 130, theme().accent), 0);

    user.press(QKeySequence::Undo);
    EXPECT_TRUE(user.band().automatic);
    EXPECT_EQ(user.notices(), QStringList());
}

TEST_P(StrokeJob, CorpusArrowKeepsItsEndsAndShape) {
    SKIP_WITHOUT_CORPUS();
    StrokeWindow user(GetParam());
    user.open(corpusFile("strokes/gesture_arrow_xy.csv"));
    const Stroke exported = strokesIn(user.exportAs("Result", "arrow.csv")).strokes.at(0);
    const Stroke& drawn = user.drawn().at(0);
    EXPECT_EQ(exported.points.front(), drawn.points.front());
    EXPECT_EQ(exported.points.back(), drawn.points.back());
    EXPECT_LT(largestGap(exported, drawn), 3);
    const auto turningOf = [](const Stroke& stroke) {
        const std::vector<Point> points = withoutRepeats(stroke.points);
        double sum = 0;
        for (std::size_t i = 2; i < points.size(); ++i)
            sum +=
                std::abs(std::arg((points[i] - points[i - 1]) / (points[i - 1] - points[i - 2])));
        return sum;
    };
    EXPECT_LT(turningOf(exported), 0.5 * turningOf(drawn));
}

TEST(StrokeViews, EveryExportIsWritten) {
    StrokeWindow user;
    user.open(Strokes{{square()}});
    EXPECT_TRUE(bytesOf(user.exportAs("Result", "a.svg")).contains("M0 0L50 0L50 50L0 50Z"));
    EXPECT_EQ(QImage(user.exportAs("Result", "a.png")).width(), 1600);
    EXPECT_TRUE(bytesOf(user.exportAs("Every Stroke's Spectrum, by Length", "b.csv"))
                    .contains("\n0,-3,3.184"));
    EXPECT_FALSE(QImage(user.exportAs("Spectrum as Figure", "b.png")).isNull());
    EXPECT_TRUE(
        bytesOf(user.exportAs("Fourier Descriptors", "c.csv")).startsWith("stroke,gap,h1,h-1"));
}

TEST(StrokeViews, HardestSmoothingKeepsACirclesRadius) {
    StrokeWindow user;
    user.open(Strokes{{placed(sampled(circleAt, 200, true), 0, 0.1)}});
    auto& slider = user.named<QSlider>("Smoothing");
    QTest::keyClick(&slider, Qt::Key_End);
    user.settle();
    EXPECT_EQ(user.band().high, (Frequency{62.8, "px"}));
    for (const Point point : user.results().at(0).points)
        ASSERT_NEAR(std::abs(point), 10, 1e-3);

    const int steps = user.tab().document().undoStack().count();
    user.drag(&slider, {slider.width() - 6, slider.height() / 2}, slider.rect().center());
    EXPECT_LT(user.band().high.value, 10);
    EXPECT_EQ(user.tab().document().undoStack().count(), steps + 1);
    user.click("Automatic");
    EXPECT_TRUE(user.band().automatic);
}

TEST(StrokeViews, CompareShowsTheShrinkage) {
    StrokeWindow user;
    user.open(Strokes{{sampled(circleAt, 400, true)}});
    user.tab().document().editStep(0, {}, [](Step& filter) {
        filter.action = Band{.high = {2}, .rolloff = {Rolloff::Curve::Ideal}};
    });
    user.press(Qt::Key_C);
    // A window of a fifth of the loop scales it by sinc(pi / 5) = 0.9355.
    EXPECT_GT(user.inkNear(user.canvas(), 93.55, theme().removed), 3);
    const auto tables = user.tab().findChildren<QTreeWidget*>();
    const QTreeWidget* table = *std::ranges::find(tables, "Comparison", &QWidget::accessibleName);
    const auto cell = [&](int row, int column) {
        return table->topLevelItem(row)->text(column).toStdString();
    };
    EXPECT_EQ(cell(0, 1), "0.0%");
    EXPECT_EQ(cell(1, 1), "−12.5%");
    EXPECT_EQ(cell(1, 2), "−6.5%");
    EXPECT_EQ(cell(1, 3), "6.45 px");
    user.press(Qt::Key_C);
    EXPECT_EQ(user.inkNear(user.canvas(), 93.55, theme().removed), 0);
}

TEST(StrokeViews, EpicyclesTurnAndFollowTheirCount) {
    StrokeWindow user;
    user.open(Strokes{{square()}});
    user.press(Qt::Key_Y);
    const QImage first = user.canvas().grab().toImage();
    EXPECT_TRUE(QTest::qWaitFor([&] { return user.canvas().grab().toImage() != first; }));

    user.click("Pause or play");
    QTest::keyClick(&user.named<QSlider>("Circles slider"), Qt::Key_Home);
    user.settle();
    // One circle's radius is the square's first harmonic.
    EXPECT_EQ(user.named<QSpinBox>("Circles").value(), 1);
    const auto isTraced = [&](Point place) {
        const QImage picture = user.canvas().grab().toImage();
        for (int y = -2; y <= 2; ++y)
            if (const QColor seen = picture.pixelColor(user.pixel(place) + QPoint(0, y));
                seen.green() > seen.blue() + 5)
                return true;
        return false;
    };
    EXPECT_TRUE(isTraced({25, 25 + 28.66}));
    EXPECT_FALSE(isTraced({25, 50}));
    const QImage paused = user.canvas().grab().toImage();
    QTest::qWait(60);
    EXPECT_EQ(user.canvas().grab().toImage(), paused);

    QTest::keyClick(&user.named<QSlider>("Circles slider"), Qt::Key_End);
    user.settle();
    EXPECT_FALSE(isTraced({25, 25 + 28.66}));
    EXPECT_TRUE(isTraced({25, 50}));
}

TEST(StrokeViews, FindSimilarRanksAndSelects) {
    StrokeWindow user;
    const Stroke star = polygon(starCorners());
    user.open(
        Strokes{{star, placed(square(), 200), placed(sampled(circleAt, 50, true), {0, 300}, 0.5),
                 placed(star, {200, 300}, {0.2, 0.4})}});
    user.press(Qt::Key_S);
    auto& list = user.named<QListWidget>("Similar strokes");
    ASSERT_EQ(list.count(), 3);
    EXPECT_EQ(list.item(0)->text().toStdString(), "Stroke 4\n0.0000");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(0)).center());
    user.settle();
    EXPECT_EQ(user.workspace().frame().request.focus, 3);
}

TEST(StrokeViews, AFilterThatDoesNotFitIsNamedAndTheStrokesStayInView) {
    StrokeWindow user;
    user.open(Strokes{{square()}});
    user.tab().document().addStep(Band{.high = {50, "Hz"}});
    user.settle();
    EXPECT_THAT(user.notices().join(' ').toStdString(), testing::HasSubstr("50 Hz"));
    EXPECT_GT(user.inkNear(user.canvas(), 25, theme().accent), 6);
}

TEST(StrokeViews, TheViewIsRestoredFromAnyState) {
    StrokeWindow user;
    const Strokes two{{square(), placed(square(), 100)}};
    user.open(two);
    for (const auto key : {Qt::Key_BracketRight, Qt::Key_C, Qt::Key_Y, Qt::Key_Plus})
        user.press(key);
    const QJsonObject state = user.tab().viewState();
    user.open(two).restoreViewState({{"stroke", 99}, {"circles", -4}, {"drawing", "nonsense"}});
    user.tab().restoreViewState(state);
    user.settle();
    EXPECT_EQ(user.workspace().frame().request.focus, 1);
    EXPECT_TRUE(user.workspace().frame().comparison && user.workspace().frame().epicycles);
}

TEST(StrokeViews, ASilhouetteIsTracedIntoANewTab) {
    StrokeWindow user;
    QImage picture(128, 128, QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter(&picture).fillRect(20, 30, 80, 50, Qt::black);
    ASSERT_TRUE(picture.save(user.scratch("block.png")));
    user.open(user.scratch("block.png"));
    user.choose({"Tools", "Trace Silhouette"});
    user.click("Trace");
    ASSERT_EQ(user.results().size(), 1U);
    EXPECT_NEAR(enclosureOf(user.results()[0].points).area, 4000, 1);
    EXPECT_LT(std::abs(enclosureOf(user.results()[0].points).centroid - Point(60, 55)), 0.01);
}

} // namespace
} // namespace phasor::test
