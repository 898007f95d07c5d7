#pragma once

namespace phasor {

class Workspace;

/// Find Shift, Convolve and Correlate, in the Tools menu.
void addPairCommands(Workspace& workspace);

} // namespace phasor
