#pragma once

#include "app/cli/command.h"

namespace phasor::cli {

/// What a call with no subcommand asks the window to open.
struct WindowRequest {
    QStringList files;
    CommonOptions common;
};

/// Runs a subcommand, or calls `openWindow`, and returns the exit status. No Qt application object
/// may exist yet: a subcommand makes one that needs no display.
int run(int argc, char** argv, const std::function<int(const WindowRequest&)>& openWindow);

} // namespace phasor::cli
