#pragma once

#include "app/formats/input.h"

namespace phasor {

/// Throws an Error that names the format and a way to convert it, if the input is one that is
/// known and that Phasor does not read. Some of those would pass for a table or a TIFF.
void refuseUnsupported(const Input& input);

} // namespace phasor
