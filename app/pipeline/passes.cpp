#include "app/pipeline/passes.h"

namespace phasor {
namespace {

bool canJoin(const Pass& pass, const Step& step, const Scope& shared, Kind kind) {
    const Step& last = pass.steps.back();
    const bool isRepeat = step.as<Denoise>() != nullptr && last.as<Denoise>() != nullptr;
    return !step.runs() && !last.runs() && !isRepeat && pass.scope == shared &&
           last.placeIn(kind) <= step.placeIn(kind);
}

} // namespace

std::vector<Pass> passesOf(const Recipe& recipe, const Data& data) {
    const Pass blank{{}, recipe.border, recipe.image, recipe.strokes};
    std::vector<Pass> passes;
    std::optional<QRect> kept;
    const auto take = [&](Step step, const Scope& outer) {
        const std::optional<Scope> scope = step.scope.within(outer, data);
        if (!step.acts() || !scope || step.as<Trim>() != nullptr)
            return;
        const QPoint origin = kept.value_or(QRect()).topLeft();
        Scope shared = scope->seenFrom(origin);
        step.scope = {.pages = std::exchange(shared.pages, {}),
                      .strokes = std::exchange(shared.strokes, {})};
        if (Denoise* denoise = step.as<Denoise>(); denoise != nullptr && !denoise->patch.empty()) {
            denoise->patch[0] -= origin.x();
            denoise->patch[1] -= origin.y();
        }
        if (Crop* crop = step.as<Crop>()) {
            kept = crop->rectangle() & kept.value_or(crop->rectangle());
            *crop = Crop::of(kept->translated(-origin));
            step.scope = shared = {};
        }
        if (passes.empty() || !canJoin(passes.back(), step, shared, kindOf(data)))
            passes.emplace_back(blank).scope = std::move(shared);
        passes.back().steps.push_back(std::move(step));
    };
    for (const Step& step : recipe.steps) {
        const std::optional<Scope> scope = step.scope.within(recipe.scope, data);
        if (!step.finds() || step.searches()) {
            take(step, recipe.scope);
        } else if (step.acts() && scope) {
            for (Step part : step.parts) {
                part.strength *= step.strength;
                take(std::move(part), *scope);
            }
        }
    }
    if (passes.empty() || !changesValues(passes.back()))
        passes.push_back(blank);
    return passes;
}

bool changesValues(const Pass& pass) {
    return !pass.steps.empty() && pass.steps.front().as<Crop>() == nullptr;
}

} // namespace phasor
