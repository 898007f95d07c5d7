#pragma once

#include <QString>

#include <complex>
#include <span>
#include <variant>
#include <vector>

namespace phasor {

/// A NumPy array in C order and native byte order.
struct NpyArray {
    std::vector<std::size_t> shape;
    bool isComplex = false;
    /// Real and imaginary parts alternate in a complex array. Files of float16, float32 and
    /// complex64 give floats; every other dtype, integers included, gives doubles.
    std::variant<std::vector<float>, std::vector<double>> values;

    bool isDouble() const { return values.index() == 1; }
};

/// Reads any numeric dtype, byte order and memory order. Errors name the file.
NpyArray readNpy(const QString& path);

// These write atomically.
void writeNpy(const NpyArray& array, const QString& path);
void writeNpy(std::span<const float> values, const std::vector<std::size_t>& shape,
              const QString& path);
void writeNpy(std::span<const double> values, const std::vector<std::size_t>& shape,
              const QString& path);
void writeNpy(std::span<const std::complex<float>> values, const std::vector<std::size_t>& shape,
              const QString& path);
void writeNpy(std::span<const std::complex<double>> values, const std::vector<std::size_t>& shape,
              const QString& path);

} // namespace phasor
