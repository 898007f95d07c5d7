#include "app/pipeline/strokes/live_smoothing.h"

#include "app/pipeline/strokes/filter_strokes.h"

namespace phasor {

StrokeFrame LiveSmoothing::render(const StrokeRequest& request, Job& job) {
    const std::vector<Stroke>& strokes = std::get<Strokes>(request.source->data).strokes;
    const SharedData source(request.source, &request.source->data);
    if (!m_pipeline || m_pipeline->source() != source)
        m_pipeline.emplace(source);
    // The gains of bands multiply, so all steps on strokes make one pass.
    const std::vector<Pass> passes = m_pipeline->plan(request.recipe, job);
    const Pass& recipe = passes.front();
    Job forward = job.stage(0, 0.5);
    const StrokeSmoother& smoother =
        keptSmoother(recipe, m_pipeline->stage(passes, 0, job), forward);
    Job back = job.stage(0.5, 0.75);
    if (const SharedData result = m_pipeline->result(request.recipe, back);
        std::exchange(m_result, result) != result)
        m_averages.reset();
    if (request.compare && !m_averages)
        m_averages = std::make_shared<const std::vector<Stroke>>(
            smoother.movingAverages(recipe, job.stage(0.75, 0.8)));

    StrokeFrame frame{.request = request,
                      .results = {m_result, &std::get<Strokes>(*m_result).strokes}};
    if (request.compare)
        frame.averages = m_averages;
    if (request.focus < 0)
        return frame;
    const Stroke& original = strokes[request.focus];
    const Stroke& result = (*frame.results)[request.focus];
    frame.spectrum = smoother.spectrum(request.focus, recipe, job.part(0.8, 0.95));
    if (request.compare) {
        const MovingAverage average = smoother.movingAverage(request.focus, recipe);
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
