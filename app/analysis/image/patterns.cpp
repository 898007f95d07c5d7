#include "app/analysis/image/patterns.h"

namespace phasor {

std::vector<Filter> findPatterns(const Image&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
