#include "app/analysis/image/export_image_spectrum.h"

namespace phasor {

void exportSpectrum(const Image&, const SpectrumOptions&, const QString&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
