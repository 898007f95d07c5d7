#include "gpu/platform/thread_priority.h"

#include <QtGlobal>

#ifdef Q_OS_LINUX
#include <unistd.h>
#endif

namespace phasor::gpu::platform {

void lowerThreadPriority() {
#ifdef Q_OS_LINUX
    // On Linux this affects the calling thread alone. A refusal only leaves things as they were.
    [[maybe_unused]] const int niceness = nice(7);
#endif
}

} // namespace phasor::gpu::platform
