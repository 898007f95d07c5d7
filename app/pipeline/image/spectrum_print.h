#pragma once

#include "app/data/job.h"
#include "app/pipeline/image/live_frame.h"
#include "app/report/figure.h"

namespace phasor {

/// The title and the ends of the colour bar of a spectrum in view.
FigureAxis colourBarOf(const SpectrumFrame& frame);

/// All of the spectrum of which `frame` shows a part, with its colours and its mask, as `bins`
/// cells.
FigurePicture printOf(const SpectrumFrame& frame, QSize bins, Job& job);

} // namespace phasor
