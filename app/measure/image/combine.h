#pragma once

#include "app/data/fields.h"
#include "app/data/job.h"
#include "gpu/convolution.h"

namespace phasor {

struct CombineOptions {
    bool correlate = false; ///< otherwise convolve
    gpu::ConvolutionMode mode = gpu::ConvolutionMode::Same;
    /// A convolution's kernel is scaled to sum to 1, and the result keeps the first image's depth.
    /// A correlation is of the departures from each image's mean, and reads 1 where they match.
    bool normalise = true;

    void visitFields(FieldVisitor& visitor);
};

/// Convolves or correlates each page and colour channel of `a` with the first page of `b`: channel
/// by channel where both have colour, otherwise with its luma. The result has no alpha, and holds
/// floats unless `options` says otherwise.
Image combineImages(const Image& a, const Image& b, const CombineOptions& options, Job& job);

} // namespace phasor
