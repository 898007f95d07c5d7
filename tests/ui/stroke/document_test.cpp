// Coloured drawings, picked strokes, the clipboard and the demo.

#include "tests/ui/stroke/stroke_window.h"
#include "ui/workspaces/stroke/epicycle_view.h"

#include <QClipboard>
#include <QDoubleSpinBox>
#include <QImageReader>
#include <QMimeData>

namespace phasor::test {
namespace {

const QByteArray twoBoxes =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="60mm" viewBox="0 0 200 120">
<g id="layer"><path id="a" fill="#f00" d="M20,20h60v60h-60z"/><path id="b" fill="#00f" d="M120,20h60v60h-60z"/></g>
</svg>)";

void openBoxes(StrokeWindow& user) {
    QFile file(user.scratch("boxes.svg"));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly));
    file.write(twoBoxes);
    file.close();
    user.open(file.fileName());
}

void clickOn(StrokeWindow& user, Point place) {
    QTest::mouseClick(&user.canvas(), Qt::LeftButton, {}, user.pixel(place));
    user.settle();
}

QByteArray resultOf(StrokeWindow& user) {
    QFile file(user.exportAs("Result", "out.svg"));
    EXPECT_TRUE(file.open(QIODevice::ReadOnly));
    return file.readAll();
}

TEST(Documents, TheSliderActsOnThePickedStrokeAlone) {
    StrokeWindow user;
    openBoxes(user);
    EXPECT_GT(user.inkNear(user.canvas(), {50, 50}, Qt::red), 40);
    EXPECT_EQ(user.canvas().xAxis->label(), "x (mm)");
    EXPECT_EQ(resultOf(user), twoBoxes);

    user.click("Keep sharp corners");
    clickOn(user, {150, 20});
    user.named<QSlider>("Smoothing").setValue(350);
    user.settle();
    EXPECT_EQ(user.results()[0], user.drawn()[0]);
    EXPECT_EQ(user.inkNear(user.canvas(), {122, 22}, Qt::blue, 1), 0);
    const QByteArray svg = resultOf(user);
    EXPECT_TRUE(svg.contains("M20,20h60v60h-60z") && !svg.contains("M120,20h60"));

    clickOn(user, {100, 110});
    const Stroke own = user.results()[1];
    user.named<QSlider>("Smoothing").setValue(250);
    user.settle();
    EXPECT_NE(user.results()[0], user.drawn()[0]);
    EXPECT_EQ(user.results()[1], own);
}

TEST(Documents, StrokesAreDrawnPastedAndDeletedInTheSameDocument) {
    StrokeWindow user;
    openBoxes(user);
    clickOn(user, {50, 20});
    user.press(QKeySequence::Copy);
    EXPECT_TRUE(QGuiApplication::clipboard()->mimeData()->hasFormat("image/svg+xml"));
    user.press(Qt::Key_Delete);
    user.press(QKeySequence::Paste);
    ASSERT_EQ(user.drawn().size(), 2U);
    EXPECT_NEAR(enclosureOf(user.drawn()[1].points).area, 3600, 0.1);

    user.press(Qt::Key_P);
    user.named<QDoubleSpinBox>("Pen width").setValue(1.5);
    user.drawWithMouse(sampled([](double u) { return Point(20 + 160 * u, 100); }, 40, false));
    const QString project = user.scratch("work.phasor");
    user.choose({"File", "Save Project"});
    user.answerFileDialog(project);
    const QByteArray svg = resultOf(user);
    EXPECT_TRUE(svg.contains(R"(<g id="layer"><path id="b")") && svg.contains("#ff0000") &&
                svg.contains(R"(stroke-width="3")"))
        << svg.constData();

    StrokeWindow later;
    later.open(project);
    EXPECT_EQ(resultOf(later), svg);
}

TEST(Documents, EpicyclesStepAndBecomeAFilm) {
    StrokeWindow user;
    openBoxes(user);
    user.press(Qt::Key_Y);
    user.named<QSpinBox>("Circles").setValue(3);
    EXPECT_EQ(user.canvas().epicycles().harmonics(), (std::vector{1, -3, 5}));
    user.click("Step on");
    const QImage before = user.canvas().grab().toImage();
    user.click("Step on");
    EXPECT_NE(user.canvas().grab().toImage(), before);

    user.canvas().epicycles().lapSeconds = 0.4;
    QImageReader film(user.exportAs("Epicycles as Animation", "film.gif"));
    EXPECT_EQ(film.imageCount(), 10);
    EXPECT_EQ(film.loopCount(), -1);
    EXPECT_NE(film.read(), film.read());
}

} // namespace
} // namespace phasor::test
