#pragma once

#include <algorithm>
#include <vector>

namespace phasor {

/// Of an even number of values, the upper of the middle two. Zero for none.
template <class T>
T medianOf(std::vector<T> values) {
    if (values.empty())
        return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

} // namespace phasor
