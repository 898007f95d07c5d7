#pragma once

#include <functional>

namespace phasor {

class Workspace;

/// Remove pattern: adds, as one undo step, the filters found on all pages.
/// `reveal` is to show a page that the first new filter acts on.
void addRemovePatternCommand(Workspace& workspace,
                             const std::function<void(const Filter&)>& reveal);

/// Denoise: a switch in the toolbar. Its strength appears under Settings.
void addDenoiseCommand(Workspace& workspace);

} // namespace phasor
