#pragma once

#include "app/data/source.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// Generated data with a flaw, and the filters that take it out. The same on every run.
struct Example {
    QString name; ///< for files
    QString title;
    QString summary; ///< what is wrong with it
    QString tip;     ///< what to try once it is open
    Data (*makeData)();
    Recipe recipe;
};

/// A lake at dusk under three gratings.
Example pictureExample();
/// An electrocardiogram under mains hum and noise.
Example signalExample();
/// A flower drawn by a shaky hand.
Example strokeExample();

inline std::vector<Example> examples() {
    return {pictureExample(), signalExample(), strokeExample()};
}

} // namespace phasor
