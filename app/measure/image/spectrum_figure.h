#pragma once

#include "app/measure/image/image_peaks.h"
#include "app/measure/image/spectrum.h"
#include "app/measure/subject.h"

namespace phasor {

/// The centred phase if `part` asks for that, otherwise the level.
FigurePicture colouredValues(const ImageSpectrum& spectrum, SpectrumPart part);

/// A centred spectrum with axes, which are in physical units where the image is calibrated.
Figure spectrumFigure(FigurePicture picture, const ImageInfo& image,
                      const SpectrumOptions& options);

/// The frequencies from one bin to the next.
PixelSize binSizeOf(const ImageInfo& image);

/// Rings for a spectrum's figure, each with its period.
std::vector<FigureMarker> spotsOf(std::span<const ImagePeak> peaks, const ImageInfo& image);

/// A page's spectrum, with the picture and the strongest spots for a style to ask for.
Figure fullSpectrumFigure(FigurePicture picture, const Image& image, const SpectrumOptions& options,
                          Job& job);

/// The same values with no frame, one pixel a bin.
QImage spectrumPicture(const ImageSpectrum& spectrum, SpectrumPart part);

Report imageSpectrumReport(const Subject& subject, const SpectrumOptions& options, Job& job);

} // namespace phasor
