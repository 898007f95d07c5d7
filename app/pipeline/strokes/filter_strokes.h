#pragma once

#include "app/pipeline/pipeline.h"
#include "app/steps/mask/strokes/stroke_smoother.h"

namespace phasor {

Strokes runPass(const Pass& pass, const Strokes& strokes, Stage& stage, Job& job);

/// The spectra of all of a stage's strokes. Once it has them, runPass() costs only the way back.
const StrokeSmoother& keptSmoother(const Pass& pass, Stage& stage, Job& job);

/// What the window starts with: an automatic low-pass. Its cut-off, once set by hand, is a length,
/// so that short and long strokes are treated alike.
Recipe startingRecipe(const Strokes& strokes);

} // namespace phasor
