#pragma once

#include "app/data/source.h"
#include "app/io/npy.h"

namespace phasor {

/// A signal, an image or a bare array, as plain arrays of one shape.
struct Operand {
    std::vector<NpyArray> channels; ///< An image's alpha is not among them.
    std::optional<Data> origin;     ///< None for a bare array.
};

/// Throws Error for strokes.
Operand operandOf(Data data, bool doubles);

/// One array, with the channels along a last axis if there are several.
NpyArray joinChannels(Operand operand);

/// The channels with their origin's names and calibration. An image keeps its depth only if
/// `keepDepth` and every value fits, and its alpha only at its old size. A bare array becomes a
/// signal or an image by its rank.
Data dataOf(const Operand& operand, bool keepDepth);

} // namespace phasor
