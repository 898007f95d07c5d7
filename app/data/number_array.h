#pragma once

#include <complex>
#include <span>
#include <variant>
#include <vector>

namespace phasor {

/// Numbers in C order, as NumPy holds them.
struct NumberArray {
    std::vector<std::size_t> shape;
    bool isComplex = false; ///< real and imaginary parts then alternate
    std::variant<std::vector<float>, std::vector<double>> values;

    bool isDouble() const { return values.index() == 1; }
};

/// Gives a real array imaginary parts of zero.
void makeComplex(NumberArray& array);
bool isFinite(const NumberArray& array);

} // namespace phasor
