#include "gpu/gl/sharing.h"

#include <QApplication>
#include <QTemporaryDir>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);

    // Settings and recovery files must not touch the user's own.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, home.filePath(variable).toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");

    QCoreApplication::setOrganizationName("Phasor");
    QCoreApplication::setApplicationName("Phasor");
    phasor::gpu::gl::shareWithWidgets();
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
