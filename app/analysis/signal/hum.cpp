#include "app/analysis/signal/hum.h"

namespace phasor {

std::vector<Filter> findHum(const Signal&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
