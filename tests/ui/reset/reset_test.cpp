#include "app/formats/read.h"
#include "tests/support/images.h"
#include "tests/support/window_driver.h"
#include "tests/ui/reset/simulated_reset.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/image/views/picture_view.h"

#include <QOpenGLWidget>
#include <QScreen>
#include <gmock/gmock.h>

// OpenGL is given up for the rest of the process, so each run of the program has one reset.
// PHASOR_RESET_AFTER moves it to a later point of the frame.
namespace phasor::test {
namespace {

/// The grey level that the X server shows at a pixel of the picture.
int greyOnScreen(const WindowDriver& driver, QPointF pixel) {
    PictureView& view = dynamic_cast<ImageWorkspace&>(driver.tab()).pictureView();
    const QPoint place = view.mapTo(&driver.window, view.lens().toScreen(pixel).toPoint());
    return qGray(driver.window.screen()->grabWindow(driver.window.winId()).toImage().pixel(place));
}

TEST(GraphicsReset, IsAskedForAndTheViewsRecoverFromIt) {
    if (QGuiApplication::platformName() != "xcb")
        GTEST_SKIP() << "needs an X display";
    EXPECT_EQ(QSurfaceFormat::defaultFormat().renderableType(), QSurfaceFormat::OpenGL);

    WindowDriver driver(gpu::Engine::Compute);
    Workspace& signal = driver.open(
        Signal{.channels = {{.name = "x", .samples = {1, 5, 2, 6, 1, 4, 3, 2}}}, .rate = 1});
    signal.document().addStep(Band{.high = {0.1}});
    Document& document = driver
                             .open(greyImage(
                                 320, 200, [](int x, int) { return 128 + 100 * cosine(x / 40.0); },
                                 SampleType::UInt8))
                             .document();
    const auto shows = [&](int grey) {
        return QTest::qWaitFor(
            [&] {
                return std::abs(greyOnScreen(driver, {240.5, 100}) - grey) < 6;
            },
            30'000);
    };
    ASSERT_TRUE(shows(228));
    ASSERT_FALSE(driver.window.findChildren<QOpenGLWidget*>().isEmpty());
    EXPECT_EQ(contextsDeafToResets(), 0);

    simulateResetAfter(qEnvironmentVariableIntValue("PHASOR_RESET_AFTER"));
    document.addStep(Band{.high = {40, "px"}});
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return driver.notices().join(' ').contains("was reset"); }, 30'000));
    driver.settle();
    EXPECT_TRUE(shows(178));
    EXPECT_EQ(driver.notices().size(), 1) << driver.notices().join('\n').toStdString();
    EXPECT_TRUE(driver.window.findChildren<QOpenGLWidget*>().isEmpty());

    Progress progress;
    const Source exported = readSource(driver.exportAs("Result", "out.png"), {}, progress);
    EXPECT_NEAR(std::get<Image>(exported.data).value(240, 100), 178, 1);
    document.undoStack().undo();
    EXPECT_TRUE(shows(228));
    driver.window.tabs().setCurrentWidget(&signal);
    EXPECT_TRUE(QFile::exists(driver.exportAs("Result", "out.csv")));
    EXPECT_EQ(driver.notices().size(), 1) << driver.notices().join('\n').toStdString();
}

} // namespace
} // namespace phasor::test
