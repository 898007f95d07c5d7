#include "app/analysis/signal/filter_signal.h"

namespace phasor {

Signal filterSignal(const Recipe&, const Signal&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
