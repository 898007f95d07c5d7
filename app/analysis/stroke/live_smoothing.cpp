#include "app/analysis/stroke/live_smoothing.h"

#include "app/analysis/apply.h"
#include "app/analysis/stroke/stroke_smoother.h"
#include "gpu/device.h"

namespace phasor {

LiveSmoothing::LiveSmoothing() = default;
LiveSmoothing::~LiveSmoothing() = default;

StrokeFrame LiveSmoothing::render(const StrokeRequest& request, Job& job) {
    const Recipe& recipe = request.recipe;
    const std::vector<Stroke>& strokes = std::get<Strokes>(request.source->data).strokes;
    checkRecipeFits(recipe, request.source->data);
    if (!m_smoother || request.source != m_source || job.device.engine() != m_engine ||
        !m_smoother->suits(recipe)) {
        m_smoother.reset();
        m_results.reset();
        m_source = request.source;
        m_engine = job.device.engine();
        Job forward = job.stage(0, 0.5);
        m_smoother = std::make_unique<StrokeSmoother>(strokes, recipe, forward);
    }
    if (!m_results || recipe != m_recipe) {
        Job back = job.stage(0.5, 0.75);
        m_results = std::make_shared<const std::vector<Stroke>>(m_smoother->apply(recipe, back));
        m_recipe = recipe;
        m_averages.reset();
    }
    if (request.compare && !m_averages)
        m_averages = std::make_shared<const std::vector<Stroke>>(
            m_smoother->movingAverages(recipe, job.stage(0.75, 0.8)));

    StrokeFrame frame{.request = request, .results = m_results};
    if (request.compare)
        frame.averages = m_averages;
    if (request.focus < 0)
        return frame;
    const Stroke& original = strokes[request.focus];
    const Stroke& result = (*m_results)[request.focus];
    frame.spectrum = m_smoother->spectrum(request.focus, recipe, job.part(0.8, 0.95));
    if (request.compare) {
        const MovingAverage average = m_smoother->movingAverage(request.focus, recipe);
        frame.comparison = {measureDistortion(original, result, job),
                            measureDistortion(original, average.stroke, job), average.window};
    }
    if (request.epicycles && !result.points.empty()) {
        Job last = job.stage(0.95, 1);
        frame.epicycles = Epicycles::of(result, last);
    }
    return frame;
}

} // namespace phasor
