#include "app/data/version.h"

namespace phasor {

const char* version() {
    return PHASOR_VERSION;
}

} // namespace phasor
