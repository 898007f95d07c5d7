#include "app/analysis/image/image_peaks.h"

namespace phasor {

std::vector<ImagePeak> findPeaks(const Image&, const SpectrumOptions&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
