#pragma once

#include "app/data/source.h"

namespace phasor {

/// One line on what the data is: "6000 × 4000 RGB 16-bit".
QString describe(const Data& data);

/// The release, as "major.minor.patch".
const char* version();

} // namespace phasor
