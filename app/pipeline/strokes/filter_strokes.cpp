#include "app/pipeline/strokes/filter_strokes.h"

#include "app/data/numbers.h"

namespace phasor {

using KeptSmoother = std::optional<StrokeSmoother>;

const StrokeSmoother& keptSmoother(const Pass& pass, Stage& stage, Job& job) {
    auto& smoother = stage.kept<KeptSmoother>();
    if (!smoother || !smoother->suits(pass))
        return smoother.emplace(std::get<Strokes>(stage.input()).strokes, pass, job);
    return *smoother;
}

Strokes runPass(const Pass& pass, const Strokes& strokes, Stage& stage, Job& job) {
    if (pass.changesNothing()) {
        Strokes same = strokes;
        for (Stroke& stroke : same.strokes)
            stroke.closed = pass.strokes.treatsAsClosed(stroke);
        return same;
    }
    if (const auto& smoother = stage.kept<KeptSmoother>(); smoother && smoother->suits(pass))
        return strokes.with(smoother->apply(pass, job));
    // Strokes do not affect each other, so a large file goes through in parts to bound memory.
    constexpr std::size_t partSize = 4096;
    const std::span<const Stroke> all = strokes.strokes;
    Strokes result = strokes.with({});
    const std::size_t parts = (all.size() + partSize - 1) / partSize;
    for (std::size_t first = 0; first < all.size(); first += partSize) {
        const Job step = stepOf(job, first / partSize, parts);
        Job forward = step.stage(0, 0.6);
        Job back = step.stage(0.6, 1);
        const StrokeSmoother smoother(all.subspan(first, std::min(partSize, all.size() - first)),
                                      pass, forward, first);
        for (Stroke& stroke : smoother.apply(pass, back))
            result.strokes.push_back(std::move(stroke));
    }
    return result;
}

Recipe startingRecipe(const Strokes& strokes) {
    double largest = 0;
    for (const Stroke& stroke : strokes.strokes)
        largest = std::max(largest, Bounds::of(stroke.points).diagonal());
    const double period = asShown(largest / 8, 2);
    return {.steps = {{Band{.high = {period > 0 ? period : 40, "px"}, .automatic = true}}},
            .strokes = {.keepCorners = true}};
}

} // namespace phasor
