#include "app/data/describe.h"

namespace phasor {

const char* version() {
    return PHASOR_VERSION;
}

} // namespace phasor
