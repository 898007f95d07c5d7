#pragma once

namespace phasor {

namespace cli {
struct WindowRequest;
}

/// Sets what Qt needs to know before any application object exists.
void prepareApplication();

/// Restyles the application, and remembers the choice.
void chooseTheme(bool dark);

/// Opens the window and returns the exit status once it has closed.
int runWindow(const cli::WindowRequest& request, char* programName);

} // namespace phasor
