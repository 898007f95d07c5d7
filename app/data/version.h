#pragma once

namespace phasor {

/// The release, as "major.minor.patch".
const char* version();

} // namespace phasor
