#include "app/cli/command_line.h"
#include "ui/window/application.h"

int main(int argc, char** argv) {
    phasor::prepareApplication();
    return phasor::cli::run(argc, argv, [argv](const phasor::cli::WindowRequest& request) {
        return phasor::runWindow(request, argv[0]);
    });
}
