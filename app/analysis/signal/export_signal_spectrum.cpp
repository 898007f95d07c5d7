#include "app/analysis/signal/export_signal_spectrum.h"

namespace phasor {

void exportSpectrum(const Signal&, const SpectrumOptions&, const QString&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
