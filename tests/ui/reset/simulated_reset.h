#pragma once

namespace phasor::test {

/// How many contexts were made without asking to hear of a reset.
int contextsDeafToResets();

/// Makes the contexts that exist by then report a reset, as a driver would, once this thread has
/// asked `queries` more times. The card itself is left alone.
void simulateResetAfter(int queries);

} // namespace phasor::test
