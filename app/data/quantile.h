#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace phasor {

/// The value that `share` of the others lie below, by the nearest rank; zero for no values.
/// It reorders them.
template <class Values>
auto quantileOf(Values&& values, double share) {
    using Value = std::remove_cvref_t<decltype(values[0])>;
    if (values.empty())
        return Value();
    const auto chosen =
        values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

/// Of an even number of values, the upper of the middle two.
template <class T>
T medianOf(std::vector<T> values) {
    return quantileOf(values, 0.5);
}

} // namespace phasor
