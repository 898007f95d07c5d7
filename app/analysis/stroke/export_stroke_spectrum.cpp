#include "app/analysis/stroke/export_stroke_spectrum.h"

namespace phasor {

void exportSpectrum(const Strokes&, const SpectrumOptions&, const QString&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
