#include "ui/window/application.h"

#include "app/cli/command_line.h"
#include "app/data/describe.h"
#include "gpu/gl/sharing.h"
#include "gpu/platform/display.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QSettings>

namespace phasor {
namespace {

constexpr const char* themeKey = "window/theme";

} // namespace

void prepareApplication() {
    QCoreApplication::setOrganizationName("Phasor");
    QCoreApplication::setApplicationName("Phasor");
    QCoreApplication::setApplicationVersion(version());
    gpu::gl::shareWithWidgets();
}

void chooseTheme(bool dark) {
    QSettings().setValue(themeKey, dark ? "dark" : "light");
    setDarkTheme(dark);
}

int runWindow(const cli::WindowRequest& request, char* programName) {
    // With no display Qt would abort, with a message about plugins.
    if (!gpu::platform::hasDisplay()) {
        cli::printError(Text::tr(
            "there is no display, so the window cannot open. Every subcommand works without "
            "one: try `phasor demo -o demo`, or see `phasor --help`"));
        return 1;
    }
    int argumentCount = 1;
    char* arguments[] = {programName, nullptr};
    const QApplication application(argumentCount, arguments);
    QGuiApplication::setDesktopFileName("org.phasor.Phasor");
    setDarkTheme(QSettings().value(themeKey) != "light");

    Workers workers(request.common.engine);
    MainWindow window(workers);
    window.opener().open(request.files, request.common.read);
    window.show();
    return QApplication::exec();
}

} // namespace phasor
