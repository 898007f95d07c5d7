#pragma once

#include <QString>

namespace phasor {

class Workspace;

/// Trace Silhouette, in the Tools menu: a preview with a threshold, and then a tab of outlines.
void addTraceCommand(Workspace& workspace);

} // namespace phasor
