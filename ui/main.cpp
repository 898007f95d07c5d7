#include "app/cli/command_line.h"
#include "ui/window/application.h"

int main(int argc, char** argv) {
    phasor::prepareApplication();
    return phasor::cli::run(argc, argv, [](const phasor::cli::WindowRequest&) {
        phasor::cli::printError("give a subcommand; see --help");
        return 2;
    });
}
