#pragma once

namespace phasor {

class Workspace;

/// Gives an image's workspace a command that opens the outline of its result in a new tab.
/// Call it after the workspace has made its live lane.
void addTraceCommand(Workspace& workspace);

} // namespace phasor
