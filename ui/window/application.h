#pragma once

namespace phasor {

/// Sets what Qt needs to know before any application object exists.
void prepareApplication();

} // namespace phasor
