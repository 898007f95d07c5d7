#pragma once

#include "app/steps/mask/strokes/stroke_settings.h"
#include "app/steps/step.h"

namespace phasor {

/// All that is done to a source: its steps, in their order, and the settings that they share.
struct Recipe {
    std::vector<Step> steps;
    Border border = Border::Auto;
    ImageSettings image;
    StrokeSettings strokes;
    Scope scope; ///< of every step

    /// Each step followed by its parts, which here have its switch and its strength too.
    std::vector<Step> rows() const;
    /// The step that a row stands for; null if there is no such row.
    Step* atRow(int row);
    /// The row of one of `steps`.
    int rowOf(std::size_t index) const;
    /// Puts a step where it belongs, and returns its index.
    std::size_t add(Step step, Kind kind);
    /// The Denoise step, which is added, switched off, if there is none.
    Step& denoising(Kind kind);
    /// The first step of a kind that is switched on, or null.
    template <class T>
    const Step* first() const {
        const auto found = std::ranges::find_if(
            steps, [](const Step& step) { return step.enabled && step.as<T>() != nullptr; });
        return found == steps.end() ? nullptr : &*found;
    }

    /// True when the result is the source itself.
    bool changesNothing() const;
    /// With only the steps that act on one page or stroke, which is counted from 0.
    Recipe only(ScopeList list, std::size_t index) const;

    void visitFields(FieldVisitor& visitor);
    /// The settings that bear on the data, or all of them.
    void visitSettings(FieldVisitor& visitor, const Data* data = nullptr);
    bool operator==(const Recipe&) const = default;
};

/// What the crops among `steps` leave of `whole`.
QRect keptBy(std::span<const Step> steps, QRect whole);

Stretch keptBy(std::span<const Step> steps, const Signal& signal);

} // namespace phasor
