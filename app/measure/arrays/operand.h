#pragma once

#include "app/data/job.h"
#include "app/data/number_array.h"
#include "app/data/source.h"
#include "gpu/convolution.h"

namespace phasor {

/// A signal, an image or a bare array, as plain arrays of one shape.
struct Operand {
    std::vector<NumberArray> channels; ///< An image's alpha is not among them.
    std::optional<Data> origin;        ///< None for a bare array.
};

/// Throws Error for strokes.
Operand operandOf(Data data, bool doubles);

/// One array, with the channels along a last axis if there are several.
NumberArray joinChannels(Operand operand);

/// The channels with their origin's names and calibration. An image keeps its depth only if
/// `keepDepth` and every value fits, and its alpha only at its old size. A bare array becomes a
/// signal or an image by its rank.
Data dataOf(const Operand& operand, bool keepDepth);

enum class Combination { Convolve, Correlate };

/// Combines each channel of `a` with the same one of `b`, or with its only one. The result is
/// complex if either is, and likewise in double precision; its origin is that of `a`.
Operand combineOperands(Operand a, Operand b, Combination combination, gpu::ConvolutionMode mode,
                        Job& job);

} // namespace phasor
