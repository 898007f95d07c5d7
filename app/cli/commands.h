#pragma once

#include "app/cli/command.h"

#include <memory>

namespace phasor::cli {

struct CommandEntry {
    const char* name;
    const char* summary;
    std::shared_ptr<Command> command;
};

std::vector<CommandEntry> measurementCommands();
CommandEntry infoCommand();
CommandEntry filterCommand();
CommandEntry fftCommand();
CommandEntry convolveCommand();
CommandEntry correlateCommand();
CommandEntry shiftCommand();
CommandEntry deconvolveCommand();
CommandEntry demoCommand();
CommandEntry matchCommand();
CommandEntry traceCommand();
CommandEntry enginesCommand();
CommandEntry benchCommand();

} // namespace phasor::cli
