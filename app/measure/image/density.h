#pragma once

#include "app/measure/spectrum_options.h"
#include "app/measure/subject.h"
#include "app/report/report.h"

namespace phasor {

/// An image's power spectral density in its own units. Its integral is the variance: over the plane
/// for the array, over rings for the radial table, and over positive frequencies for rows or
/// columns.
Report imageDensityReport(const Subject& subject, const SpectrumOptions& options, Job& job);

} // namespace phasor
