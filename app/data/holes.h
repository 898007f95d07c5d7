#pragma once

#include "app/data/plane.h"

namespace phasor {

/// Replaces the values that are not finite by a smooth continuation of the rest, as a membrane
/// would span them, so that a transform sees no edge there. With no rest they become 0.
void fillHoles(const Plane& plane);

} // namespace phasor
