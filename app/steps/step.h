#pragma once

#include "app/steps/crop/crop.h"
#include "app/steps/crop/trim.h"
#include "app/steps/deconvolve/deconvolve.h"
#include "app/steps/denoise/denoise.h"
#include "app/steps/hum/hum.h"
#include "app/steps/hum/mains.h"
#include "app/steps/lattice/keep_lattice.h"
#include "app/steps/level/level.h"
#include "app/steps/mask/band.h"
#include "app/steps/mask/image_shapes.h"
#include "app/steps/mask/signal_shapes.h"
#include "app/steps/pattern/pattern.h"
#include "app/steps/waves/wave.h"

namespace phasor {

/// The list of steps. Each has `info`, title(), visitFields() and ==. One with a run() works by
/// itself, one with a find() stands for the steps that it finds, and the others share a transform.
using Action =
    std::variant<Band, Notch, Comb, Erase, ImageNotch, Wedge, Line, Lattice, Brush, Wave, Pattern,
                 Hum, Denoise, Level, KeepLattice, Deconvolve, Crop, Mains, Trim>;

template <class T>
concept Runs = requires {
    &T::run;
};
template <class T, class Input>
concept RunsOn = requires(const T& step, const Input& input, Job& job) {
    step.run(input, StepContext(), job);
};
template <class T>
concept Finds = requires {
    &T::find;
};

const StepInfo& infoOf(const Action& action);

/// One row of a recipe.
struct Step {
    Action action;
    bool enabled = true;
    bool inverted = false; ///< a mask keeps what its shape rejects, and the reverse
    double strength = 1;   ///< 0 changes nothing, 1 applies it in full
    Scope scope;
    std::vector<Step> parts; ///< what was found, for an action that finds

    template <class T>
    const T* as() const {
        return std::get_if<T>(&action);
    }
    template <class T>
    T* as() {
        return std::get_if<T>(&action);
    }

    bool acts() const { return enabled && strength > 0; }
    bool runs() const;
    bool finds() const;
    /// Whether its parts are to be found in the data that it is given.
    bool searches() const;
    bool appliesTo(Kind kind) const;
    Place placeIn(Kind kind) const;
    /// A mask's gain after `inverted` and `strength`, given the shape's own.
    double finish(double gain) const { return 1 - strength * (inverted ? gain : 1 - gain); }

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    /// The action's fields, with the strength.
    void visitSettings(FieldVisitor& visitor);
    void visitStrength(FieldVisitor& visitor);
    bool operator==(const Step&) const = default;
};

} // namespace phasor
