#pragma once

#include "tests/support/window_driver.h"
#include "ui/window/application.h"

#include <cstdio>
#include <ctime>

namespace phasor::bench {

/// The main() of a benchmark of the window: the real application, with settings of its own.
inline int runInApplication(int argc, char** argv,
                            const std::function<void(const QStringList& arguments)>& measure) try {
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, home.path().toUtf8());
    prepareApplication();
    const QApplication application(argc, argv);
    measure(QApplication::arguments().mid(1));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

inline gpu::Engine engineNamed(const QString& name) {
    return gpu::parseEngine(name.toStdString()).value();
}

inline double millisecondsBy(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

} // namespace phasor::bench
