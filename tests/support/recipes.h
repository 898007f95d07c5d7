#pragma once

#include "app/pipeline/pipeline.h"

namespace phasor::test {

/// The pipeline's result, for data of a known kind.
template <class T>
T resultOf(const Recipe& recipe, const T& data, Job& job) {
    return std::get<T>(applyRecipe(recipe, data, job));
}

} // namespace phasor::test
