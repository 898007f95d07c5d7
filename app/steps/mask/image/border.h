#pragma once

#include "app/data/progress.h"
#include "gpu/mask.h"

#include <span>

// A transform joins each edge of an image to the opposite one. To keep them apart, a margin is put
// between them and filled by linear prediction. That continues patterns in phase, so a notch leaves
// no rim of them, and it carries no noise across, so a low-pass leaves none either.

namespace phasor {

/// The size of an image or volume, margins included, that keeps the filters of `mask` from
/// reaching across. It moves in a few large steps, so that editing a mask seldom changes it.
gpu::Shape paddedShape(const gpu::Shape& shape, const gpu::Mask& mask, const gpu::Spacing& spacing);

/// Fills the margins of `values`, of shape `padded`, whose first corner holds data of `shape`.
void fillMargins(std::span<float> values, const gpu::Shape& shape, const gpu::Shape& padded,
                 const Progress& progress);

} // namespace phasor
