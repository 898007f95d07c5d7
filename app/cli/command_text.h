#pragma once

#include "app/steps/recipe.h"

namespace phasor::cli {

/// The `phasor filter` line that gives the same result, quoted for a POSIX shell. It uses ordinary
/// options where they say everything, and `--recipe-json` otherwise. Throws Error where the source
/// has no file, or the recipe is too long for an argument.
QString filterCommandText(const Source& source, const Recipe& recipe);

} // namespace phasor::cli
