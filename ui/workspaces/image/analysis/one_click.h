#pragma once

#include <functional>

namespace phasor {

class Workspace;

/// Remove pattern: adds, as one undo step, the filters found for the page that `pageInView` gives.
void addRemovePatternCommand(Workspace& workspace, const std::function<int()>& pageInView);

/// Denoise: a switch in the toolbar. Its strength appears under Settings.
void addDenoiseCommand(Workspace& workspace);

} // namespace phasor
