#include "app/data/number_array.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace phasor {

void makeComplex(NumberArray& array) {
    if (std::exchange(array.isComplex, true))
        return;
    const auto widen = []<class Real>(std::vector<Real>& values) {
        std::vector<Real> pairs(2 * values.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            pairs[2 * i] = values[i];
        values = std::move(pairs);
    };
    std::visit(widen, array.values);
}

bool isFinite(const NumberArray& array) {
    const auto allFinite = [](const auto& values) {
        return std::ranges::all_of(values, [](auto v) { return std::isfinite(v); });
    };
    return std::visit(allFinite, array.values);
}

} // namespace phasor
