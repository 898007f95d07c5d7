#include "ui/window/application.h"

#include "app/cli/command_line.h"
#include "app/data/describe.h"
#include "gpu/gl/sharing.h"
#include "gpu/platform/display.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QSettings>
#include <QStyleHints>

namespace phasor {
namespace {

constexpr const char* themeKey = "window/theme";
const QStringList themeNames = {"system", "light", "dark"};

/// Call it first before Phasor has set a palette of its own.
bool systemIsDark() {
    static const bool atStart = QApplication::palette().window().color().lightness() < 128;
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const Qt::ColorScheme scheme = QGuiApplication::styleHints()->colorScheme();
        scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    return atStart;
}

void applyChosenTheme() {
    const bool isDark = systemIsDark();
    setDarkTheme(chosenTheme() == ThemeChoice::System ? isDark
                                                      : chosenTheme() == ThemeChoice::Dark);
}

} // namespace

void prepareApplication() {
    QCoreApplication::setOrganizationName("Phasor");
    QCoreApplication::setApplicationName("Phasor");
    QCoreApplication::setApplicationVersion(version());
    gpu::gl::shareWithWidgets();
}

ThemeChoice chosenTheme() {
    return static_cast<ThemeChoice>(
        std::max<qsizetype>(themeNames.indexOf(QSettings().value(themeKey).toString()), 0));
}

void chooseTheme(ThemeChoice choice) {
    QSettings().setValue(themeKey, themeNames[static_cast<int>(choice)]);
    applyChosenTheme();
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
    applyChosenTheme();
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, &application,
                     applyChosenTheme);
#endif

    Workers workers(request.common.engine);
    MainWindow window(workers);
    window.opener().open(request.files, request.common.read);
    window.show();
    return QApplication::exec();
}

} // namespace phasor
