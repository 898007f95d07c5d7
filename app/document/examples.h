#pragma once

#include "app/steps/recipe.h"

namespace phasor {

/// Made-up data with a flaw, from resources/examples, and the steps that take it out.
struct Example {
    QString file;
    QString title;
    QString summary; ///< what is wrong with it
    QString tip;     ///< what to try once it is open
    Recipe recipe;

    Data makeData() const;
};

std::vector<Example> examples();

} // namespace phasor
