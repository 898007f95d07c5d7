#pragma once

#include "app/pipeline/passes.h"
#include "app/pipeline/pipeline.h"
#include "app/steps/mask/image/planes.h"

namespace phasor {

/// Subtracts a pass's waves, masks the spectrum, denoises, and spares what is protected, holding as
/// few planes as it can. Automatic cut-offs must have been filled in.
Image filterImage(const Pass& pass, const Image& image, Job& job);

/// Writes a row of `image`, plus the `changes` of one plane, to the channels of `result` that the
/// plane stands for. Returns how many samples were clipped.
std::size_t addToRow(const Image& image, const PlaneMix& mix, std::span<const float> changes,
                     int page, int y, Image& result);

/// The result has the image's depth, alpha and calibration.
Image runPass(const Pass& pass, const Image& image, Stage& stage, Job& job);

/// Whether a pass has been run on the stage, but for its strength and scope.
bool isAtHand(const Pass& pass, Stage& stage);

/// For a pass of one step that runs by itself: a quick result for `area` of one page, from its
/// neighbourhood alone. None if the step has no preview.
std::optional<Image> previewPass(const Pass& pass, const Image& image, int page, const QRect& area,
                                 Job& job);

} // namespace phasor
