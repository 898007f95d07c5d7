#pragma once

#include "app/steps/deconvolve/wiener.h"

namespace phasor {

/// Whether the noise is that of counted photons: far stronger in what is bright than in the dark.
bool isPhotonLimited(const Raster& picture);

/// Undoes a blur by Richardson and Lucy's iteration, which keeps the light, and keeps it positive.
/// It stops once it predicts pixels that it was not shown no better. `blurred` holds `slices`,
/// which follow each other downwards.
Raster richardsonLucy(const Raster& blurred, int slices, const Blur& kernel,
                      const DeconvolveOptions& options, Job& job);

} // namespace phasor
