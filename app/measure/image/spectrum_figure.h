#pragma once

#include "app/measure/image/spectrum.h"
#include "app/measure/subject.h"

namespace phasor {

/// The spectrum with axes and a colour bar: its phase if `options` asks for that, otherwise its
/// level. The axes are in physical units where the image is calibrated.
Figure spectrumFigure(const ImageSpectrum& spectrum, const ImageInfo& image,
                      const SpectrumOptions& options);

/// The same values with no frame, one pixel a bin.
QImage spectrumPicture(const ImageSpectrum& spectrum, SpectrumPart part);

Report imageSpectrumReport(const Subject& subject, const SpectrumOptions& options, Job& job);

} // namespace phasor
