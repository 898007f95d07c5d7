#include "app/analysis/stroke/filter_strokes.h"

#include "app/analysis/stroke/stroke_smoother.h"

namespace phasor {

Strokes filterStrokes(const Recipe& recipe, const Strokes& strokes, Job& job) {
    if (recipe.changesNothing()) {
        Strokes same = strokes;
        for (Stroke& stroke : same.strokes)
            stroke.closed = recipe.strokes.treatsAsClosed(stroke);
        return same;
    }
    // Strokes do not affect each other, so a large file goes through in parts to bound memory.
    constexpr std::size_t partSize = 4096;
    const std::span<const Stroke> all = strokes.strokes;
    Strokes result{.timeUnit = strokes.timeUnit};
    const std::size_t parts = (all.size() + partSize - 1) / partSize;
    for (std::size_t first = 0; first < all.size(); first += partSize) {
        const Job step = stepOf(job, first / partSize, parts);
        Job forward = step.stage(0, 0.6);
        Job back = step.stage(0.6, 1);
        const StrokeSmoother smoother(all.subspan(first, std::min(partSize, all.size() - first)),
                                      recipe, forward);
        for (Stroke& stroke : smoother.apply(recipe, back))
            result.strokes.push_back(std::move(stroke));
    }
    return result;
}

} // namespace phasor
