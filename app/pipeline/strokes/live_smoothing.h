#pragma once

#include "app/measure/strokes/distortion.h"
#include "app/measure/strokes/epicycles.h"
#include "app/pipeline/pipeline.h"
#include "app/steps/mask/strokes/stroke_gain.h"

#include <memory>

namespace phasor {

/// What the window wants to show.
struct StrokeRequest {
    std::shared_ptr<const Source> source;
    Recipe recipe;
    int focus = -1; ///< the stroke to look at closely; -1 for none
    bool compare = false;
    bool epicycles = false;
};

/// The focused stroke after Fourier smoothing, and after a moving average.
struct StrokeComparison {
    Distortion fourier;
    Distortion average;
    double window = 0; ///< the moving average's, as a share of the stroke
};

struct StrokeFrame {
    StrokeRequest request;
    std::shared_ptr<const std::vector<Stroke>> results;  ///< one for each of the source's strokes
    StrokeSpectrum spectrum;                             ///< of the focused stroke
    std::shared_ptr<const std::vector<Stroke>> averages; ///< when comparing, one a stroke
    std::optional<StrokeComparison> comparison;
    std::optional<Epicycles> epicycles;
};

/// Answers one request after another, redoing only the stages that have changed.
class LiveSmoothing {
public:
    StrokeFrame render(const StrokeRequest& request, Job& job);

private:
    std::optional<Pipeline> m_pipeline;
    SharedData m_result;
    std::shared_ptr<const std::vector<Stroke>> m_averages;
};

} // namespace phasor
