#include "tests/ui/stroke/stroke_window.h"

namespace phasor::test {
namespace {

using PointerType = QPointingDevice::PointerType;

Stroke levelLine(double y) {
    return sampled([y](double u) { return Point(50 + 300 * u, y); }, 101, false);
}

TEST(Drawing, EachStrokeIsSmoothedAsThePenLifts) {
    StrokeWindow user;
    user.choose({"File", "New Drawing"});
    const Point centre(200, 220);
    const QPoint centrePixel = user.pixel(centre);
    EXPECT_EQ(user.pixel(centre + Point(100, 100)), centrePixel + QPoint(100, 100));

    user.drawWithMouse(jittered(placed(sampled(circleAt, 300, true), centre), 2, 1));
    ASSERT_EQ(user.results().size(), 1U);
    EXPECT_TRUE(user.results()[0].closed);
    for (const Point point : user.results()[0].points)
        ASSERT_NEAR(std::abs(point - centre), 100, 1);
    EXPECT_EQ(user.pixel(centre), centrePixel) << "the sheet moved under the pen";
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return user.inkNear(user.canvas(), centre + 100.0, theme().accent) > 6; }));
    EXPECT_GT(user.inkNear(user.spectrum(), {1, 50}, theme().accent), 10);
    EXPECT_EQ(user.inkNear(user.spectrum(), {-1, 50}, theme().accent, 1), 0);

    user.drawWithMouse({{centre}});
    ASSERT_EQ(user.results().size(), 2U);
    EXPECT_EQ(user.results()[1].points.size(), 1U);
    EXPECT_TRUE(
        QTest::qWaitFor([&] { return user.inkNear(user.canvas(), centre, theme().accent) > 0; }));

    user.press(QKeySequence::Undo);
    user.press(QKeySequence::Undo);
    EXPECT_TRUE(user.results().empty());
    EXPECT_EQ(user.inkNear(user.canvas(), centre + 100.0, theme().accent), 0);
    user.press(QKeySequence::Redo);
    EXPECT_EQ(user.results().size(), 1U);
    EXPECT_EQ(user.notices(), QStringList());
}

TEST(Drawing, StylusPressureSetsTheWidthAndItsOtherEndErases) {
    StrokeWindow user;
    user.choose({"File", "New Drawing"});
    Stroke line = levelLine(100.25);
    for (int i = 0; i <= 100; ++i)
        line.pressure.push_back(i / 100.0);
    user.drawWithStylus(line, PointerType::Pen);
    ASSERT_EQ(user.drawn().size(), 1U);
    EXPECT_EQ(user.drawn()[0].pressure, line.pressure);
    EXPECT_NEAR(user.drawn()[0].points[0].imag(), 100.25, 1e-6);
    EXPECT_TRUE(QTest::qWaitFor([&] {
        return user.inkNear(user.canvas(), {340, 100}, theme().accent) >
               14 + user.inkNear(user.canvas(), {60, 100}, theme().accent);
    }));

    user.drawWithStylus({{{200, 50}, {200, 150}}}, PointerType::Eraser);
    EXPECT_TRUE(user.drawn().empty());
    EXPECT_FALSE(user.tab().document().inGesture());
}

TEST(Drawing, StrokesAreSelectedMovedAndDeleted) {
    StrokeWindow user;
    user.choose({"File", "New Drawing"});
    for (const double y : {100, 200, 300})
        user.drawWithMouse(levelLine(y));
    user.press(Qt::Key_V);
    const auto heights = [&] {
        std::vector<long> found;
        for (const Stroke& stroke : user.results())
            found.push_back(std::lround(stroke.points[0].imag()));
        return found;
    };
    using testing::ElementsAre;

    user.drag(&user.canvas(), user.pixel({200, 103}), user.pixel({200, 143}));
    EXPECT_THAT(heights(), ElementsAre(140, 200, 300));
    EXPECT_EQ(user.workspace().frame().request.focus, 0);
    EXPECT_GT(user.inkNear(user.canvas(), {200, 140}, theme().accent), 0);
    user.press(QKeySequence::Undo);
    EXPECT_THAT(heights(), ElementsAre(100, 200, 300));

    QTest::mouseClick(&user.canvas(), Qt::LeftButton, Qt::ShiftModifier, user.pixel({200, 300}));
    user.press(Qt::SHIFT | Qt::Key_Down);
    EXPECT_THAT(heights(), ElementsAre(108, 200, 308));
    user.press(Qt::Key_Delete);
    EXPECT_THAT(heights(), ElementsAre(200));
    EXPECT_EQ(user.tab().document().recipe().steps.size(), 1U);
    user.press(QKeySequence::Undo);

    QTest::mousePress(&user.canvas(), Qt::LeftButton, Qt::ShiftModifier, user.pixel({20, 150}));
    QTest::mouseRelease(&user.canvas(), Qt::LeftButton, Qt::ShiftModifier, user.pixel({90, 350}));
    EXPECT_THAT(user.editor().selection(), ElementsAre(1, 2));
    user.press(Qt::Key_BracketRight);
    EXPECT_THAT(user.editor().selection(), ElementsAre(0));

    user.press(Qt::Key_E);
    user.drag(&user.canvas(), user.pixel({100, 50}), user.pixel({100, 250}), 2);
    EXPECT_THAT(heights(), ElementsAre(308));
    user.press(QKeySequence::Undo);
    EXPECT_THAT(heights(), ElementsAre(108, 200, 308));
    user.press(Qt::Key_A);
    user.press(Qt::Key_Backspace);
    EXPECT_TRUE(user.results().empty());
}

TEST(Drawing, DeleteInTheFilterListLeavesTheStrokes) {
    StrokeWindow user;
    user.open(Strokes{{square()}});
    user.named<QTreeWidget>("Step list").setFocus();
    user.press(Qt::Key_Delete);
    EXPECT_TRUE(user.tab().document().recipe().steps.empty());
    EXPECT_EQ(user.results(), std::vector{square()});
}

TEST(Drawing, OneStrokeIsOpenedOrClosed) {
    StrokeWindow user;
    const Stroke arc =
        jittered(sampled([](double u) { return circleAt(0.8 * u); }, 200, false), 1, 1);
    user.open(Strokes{{arc, placed(arc, 300, 0.5)}});
    user.click("Closed");
    EXPECT_TRUE(user.results()[0].closed);
    EXPECT_FALSE(user.results()[1].closed);
    user.press(Qt::Key_O);
    EXPECT_EQ(user.results()[0].points.back(), arc.points.back());
}

TEST(Drawing, ANewStrokeJoinsTheDrawingUnderIt) {
    StrokeWindow user;
    Strokes two{{square(), square()}, "s"};
    two.strokes[1].drawing = 1;
    user.open(two);
    const Point offset = user.editor().sheet().offsetOf(1);
    user.press(Qt::Key_P);
    user.drawWithMouse(placed({{{10, 20}, {40, 20}}}, offset));
    ASSERT_EQ(user.drawn().size(), 3U);
    EXPECT_EQ(user.drawn()[2].drawing, 1);
    EXPECT_LT(std::abs(user.drawn()[2].points[0] - Point(10, 20)), 0.5);
    EXPECT_EQ(user.editor().sheet().offsetOf(1), offset);
}

TEST(Drawing, ALargeOneIsPaintedAndCanBeClosedMidway) {
    StrokeWindow user;
    user.open(Strokes{{jittered(sampled(circleAt, 20000, true), 0.2, 1)}});
    EXPECT_GT(user.inkNear(user.canvas(), 100, theme().accent), 6);
    QTest::keyClick(&user.canvas(), Qt::Key_Minus);
    user.settle();
    EXPECT_GT(user.inkNear(user.canvas(), 100, theme().accent), 6);

    QTest::keyClick(user.window.windowHandle(), Qt::Key_Y);
    QTest::keyClick(user.window.windowHandle(), Qt::Key_C);
    user.press(Qt::CTRL | Qt::Key_W);
    EXPECT_EQ(user.window.tabs().current(), nullptr);
}

} // namespace
} // namespace phasor::test
