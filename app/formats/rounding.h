#pragma once

#include "app/data/progress.h"

#include <cmath>
#include <limits>

namespace phasor {

/// The nearest T. Values out of its range are counted in `clipped`; NaN gives an integer's lowest.
template <class T>
T roundedTo(double value, std::size_t& clipped) {
    if constexpr (std::is_floating_point_v<T>) {
        return static_cast<T>(value);
    } else {
        constexpr double lowest = std::numeric_limits<T>::lowest();
        constexpr double highest = std::numeric_limits<T>::max();
        const double whole = std::floor(value + 0.5);
        clipped += whole < lowest || whole > highest;
        return static_cast<T>(whole > lowest ? std::min(whole, highest) : lowest);
    }
}

inline void warnOfClipping(std::size_t clipped, Progress& progress) {
    if (clipped > 0)
        progress.warn("%1 samples were beyond the range of the format and were clipped", clipped);
}

} // namespace phasor
