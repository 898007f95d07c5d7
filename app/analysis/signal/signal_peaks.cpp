#include "app/analysis/signal/signal_peaks.h"

namespace phasor {

std::vector<SignalPeak> findPeaks(const Signal&, const SpectrumOptions&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
