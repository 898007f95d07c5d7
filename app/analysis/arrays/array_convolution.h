#pragma once

#include "app/analysis/arrays/operand.h"
#include "app/analysis/job.h"
#include "gpu/convolution.h"

namespace phasor {

enum class Combination { Convolve, Correlate };

/// Combines each channel of `a` with the same one of `b`, or with its only one. The result is
/// complex if either is, and likewise in double precision; its origin is that of `a`.
Operand combineOperands(Operand a, Operand b, Combination combination, gpu::ConvolutionMode mode,
                        Job& job);

} // namespace phasor
