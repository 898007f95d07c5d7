#pragma once

namespace phasor {

namespace cli {
struct WindowRequest;
}

/// Sets what Qt needs to know before any application object exists.
void prepareApplication();

enum class ThemeChoice { System, Light, Dark };

/// Applies it, and remembers it.
void chooseTheme(ThemeChoice choice);
ThemeChoice chosenTheme();

/// Opens the window and returns the exit status once it has closed.
int runWindow(const cli::WindowRequest& request, char* programName);

} // namespace phasor
