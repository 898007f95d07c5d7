#pragma once

#include "app/analysis/job.h"
#include "app/analysis/spectrum_options.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// The one function behind every exported result, in the window and on the command line.
Data applyRecipe(const Recipe& recipe, const Data& data, Job& job);

/// Throws Error where the recipe holds a filter, or a unit, that the data cannot take.
void checkRecipeFits(const Recipe& recipe, const Data& data);

/// Throws Error for a frequency with no unit that only makes sense with one, such as 30 in an
/// image.
void checkBareFrequencies(const Recipe& recipe, const Data& data);

/// Writes numbers or a picture, by the extension of `path`; "-" prints CSV.
void writeSpectrum(const Data& data, const SpectrumOptions& options, const QString& path, Job& job);

} // namespace phasor
