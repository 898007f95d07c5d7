#pragma once

#include "app/cli/command.h"

namespace phasor::cli {

std::unique_ptr<Command> makeInfoCommand();
std::unique_ptr<Command> makeSpectrumCommand();
std::unique_ptr<Command> makePeaksCommand();
std::unique_ptr<Command> makeMeasureCommand();
std::unique_ptr<Command> makeFilterCommand();
std::unique_ptr<Command> makeFftCommand();
std::unique_ptr<Command> makeConvolveCommand();
std::unique_ptr<Command> makeCorrelateCommand();
std::unique_ptr<Command> makeEnginesCommand();
std::unique_ptr<Command> makeBenchCommand();
std::unique_ptr<Command> makeShiftCommand();
std::unique_ptr<Command> makeDeconvolveCommand();
std::unique_ptr<Command> makeDemoCommand();
std::unique_ptr<Command> makeMatchCommand();
std::unique_ptr<Command> makeDescriptorsCommand();
std::unique_ptr<Command> makeTraceCommand();

struct CommandEntry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> (*make)();
};

/// Every subcommand, in the order of the help.
std::span<const CommandEntry> commands();

} // namespace phasor::cli
