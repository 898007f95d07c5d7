#pragma once

#include "app/analysis/job.h"
#include "app/analysis/stroke/distortion.h"
#include "app/analysis/stroke/epicycles.h"
#include "app/analysis/stroke/stroke_spectrum.h"
#include "app/recipe/recipe.h"
#include "gpu/engine.h"

#include <memory>

namespace phasor {

class StrokeSmoother;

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
    LiveSmoothing();
    ~LiveSmoothing();

    StrokeFrame render(const StrokeRequest& request, Job& job);

private:
    std::shared_ptr<const Source> m_source;
    gpu::Engine m_engine = gpu::Engine::Auto;
    std::unique_ptr<StrokeSmoother> m_smoother;
    Recipe m_recipe;
    std::shared_ptr<const std::vector<Stroke>> m_results;
    std::shared_ptr<const std::vector<Stroke>> m_averages;
};

} // namespace phasor
