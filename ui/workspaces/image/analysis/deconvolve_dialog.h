#pragma once

#include <functional>

namespace phasor {

class Workspace;

/// Deconvolve, in the Tools menu. It previews the page that `pageInView` gives.
void addDeconvolveCommand(Workspace& workspace, const std::function<int()>& pageInView);

} // namespace phasor
