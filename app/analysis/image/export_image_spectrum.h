#pragma once

#include "app/analysis/job.h"
#include "app/analysis/spectrum_options.h"
#include "app/data/image.h"

namespace phasor {

/// Writes numbers or a picture, by the extension of `path`; "-" prints CSV.
void exportSpectrum(const Image& image, const SpectrumOptions& options, const QString& path,
                    Job& job);

} // namespace phasor
