#include "app/steps/recipe.h"

#include <algorithm>

namespace phasor {
namespace {

std::size_t partsInView(const Step& step) {
    return step.searches() ? 0 : step.parts.size();
}

void visitBorder(FieldVisitor& visitor, Border& border) {
    static constexpr Choice borders[] = {{"auto", PHASOR_LABEL("No wrap-around")},
                                         {"periodic", PHASOR_LABEL("Periodic")}};
    visitor.visit({.key = "border",
                   .label = PHASOR_LABEL("Border"),
                   .tip = PHASOR_LABEL(
                       "Periodic is the plain transform: each edge continues at the opposite one"),
                   .option = "border"},
                  border, borders);
}

} // namespace

std::vector<Step> Recipe::rows() const {
    std::vector<Step> all;
    all.reserve(rowOf(steps.size()));
    for (const Step& step : steps) {
        all.push_back(step);
        for (Step part : std::span(step.parts).first(partsInView(step))) {
            part.enabled &= step.enabled;
            part.strength *= step.strength;
            all.push_back(std::move(part));
        }
    }
    return all;
}

Step* Recipe::atRow(int row) {
    for (Step& step : steps) {
        if (row >= 0 && static_cast<std::size_t>(row) <= partsInView(step))
            return row == 0 ? &step : &step.parts[row - 1];
        row -= 1 + static_cast<int>(partsInView(step));
    }
    return nullptr;
}

int Recipe::rowOf(std::size_t index) const {
    std::size_t row = index;
    for (const Step& step : std::span(steps).first(index))
        row += partsInView(step);
    return static_cast<int>(row);
}

std::size_t Recipe::add(Step step, Kind kind) {
    std::size_t index = steps.size();
    while (index > 0 && steps[index - 1].placeIn(kind) > step.placeIn(kind))
        --index;
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(index), std::move(step));
    return index;
}

Step& Recipe::denoising(Kind kind) {
    for (Step& step : steps)
        if (step.as<Denoise>() != nullptr)
            return step;
    return steps[add({Denoise(), false}, kind)];
}

bool Recipe::changesNothing() const {
    return std::ranges::none_of(steps, std::mem_fn(&Step::acts));
}

Recipe Recipe::only(ScopeList list, std::size_t index) const {
    Recipe own{{}, border, image, strokes, scope};
    own.steps.reserve(steps.size());
    for (const Step& step : steps)
        if (takesIn(step.scope.*list, index) || (list == &Scope::pages && image.volume))
            own.steps.push_back({step.action, step.enabled, step.inverted, step.strength});
    return own;
}

void Recipe::visitFields(FieldVisitor& visitor) {
    visitor.visit({"steps"}, steps);
    visitBorder(visitor, border);
    visitor.visit({"image"}, image);
    visitor.visit({"strokes"}, strokes);
    visitor.visit({"scope"}, scope);
}

void Recipe::visitSettings(FieldVisitor& visitor, const Data* data) {
    const bool forStrokes = std::get_if<Strokes>(data) != nullptr;
    if (!forStrokes)
        visitBorder(visitor, border);
    if (data == nullptr || kindOf(*data) == Kind::Image)
        image.visitFields(visitor, std::get_if<Image>(data));
    if (data == nullptr || forStrokes)
        strokes.visitFields(visitor);
    visitor.visit({"protections"}, scope.protections);
}

QRect keptBy(std::span<const Step> steps, QRect whole) {
    for (const Step& step : steps)
        if (const Crop* crop = step.as<Crop>(); crop != nullptr && step.enabled)
            whole &= crop->rectangle();
    return whole;
}

Stretch keptBy(std::span<const Step> steps, const Signal& signal) {
    Stretch kept{0, signal.length()};
    for (const Step& step : steps)
        if (const Trim* trim = step.as<Trim>(); trim != nullptr && step.enabled) {
            const Stretch own = trim->kept.stretchOf(signal);
            kept = {std::max(kept.begin, own.begin), std::min(kept.end, own.end)};
        }
    return kept.within(signal.length());
}

} // namespace phasor
