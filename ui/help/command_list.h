#pragma once

class QMenuBar;

namespace phasor {

/// Lists every command of the menus, narrows the list as the user types, and runs the chosen one.
void showCommandList(QMenuBar& menuBar);

} // namespace phasor
