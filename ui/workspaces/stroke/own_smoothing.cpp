#include "ui/workspaces/stroke/own_smoothing.h"

#include "app/steps/mask/strokes/stroke_gain.h"

namespace phasor {

std::size_t lowPassOf(const Recipe& recipe, int stroke) {
    return std::ranges::find_if(recipe.steps,
                                [&](const Step& step) {
                                    return isPlainLowPass(step) &&
                                           (stroke < 0 ? step.scope.strokes.empty()
                                                       : actsOnStroke(step, recipe, stroke));
                                }) -
           recipe.steps.begin();
}

std::size_t lowPassFor(Recipe& recipe, const std::vector<double>& strokes, int model) {
    const auto isOwn = [&](const Step& step) {
        return isPlainLowPass(step) && step.scope.strokes == strokes;
    };
    if (const auto own = std::ranges::find_if(recipe.steps, isOwn); own != recipe.steps.end())
        return own - recipe.steps.begin();
    const std::size_t index = lowPassOf(recipe, model);
    Step step = index < recipe.steps.size() ? recipe.steps[index] : Step{Band()};
    step.scope.strokes = strokes;
    std::erase_if(recipe.steps, [&](Step& other) {
        return isPlainLowPass(other) &&
               std::erase_if(other.scope.strokes,
                             [&](double number) {
                                 return std::ranges::binary_search(strokes, number);
                             }) > 0 &&
               other.scope.strokes.empty();
    });
    recipe.steps.push_back(std::move(step));
    return recipe.steps.size() - 1;
}

} // namespace phasor
