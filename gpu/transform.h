#pragma once

#include <cstddef>
#include <vector>

namespace phasor::gpu {

/// The lengths of one to three axes, slowest first, as in NumPy: {height, width}.
using Shape = std::vector<std::size_t>;

enum class Type {
    C2C,
    R2C, ///< Real data to its half spectrum: N/2 + 1 bins on the last axis. Always forward.
    C2R, ///< The reverse; always inverse. Ignores imaginary parts at DC and Nyquist, as NumPy does.
    R2R, ///< Real data with x[n] = x[-n mod N] to its whole, real spectrum.
};

/// Forward is exp(-2 pi i nk/N), unscaled. Inverse divides by N.
enum class Direction { Forward, Inverse };

enum class Precision { Single, Double };

enum class ComplexFormat {
    Interleaved, ///< re, im, re, im...
    Swapped,     ///< im, re, im, re...
    Split,       ///< All real parts, then all imaginary parts, in one buffer.
};

/// Where the elements of one side of a transform lie. Distances count elements, real or complex.
/// The default is packed and row-major.
struct Layout {
    std::vector<std::size_t> strides; ///< One an axis, slowest first; empty means packed.
    std::size_t batchDistance = 0;    ///< 0 means that each item follows the one before.
    ComplexFormat format = ComplexFormat::Interleaved;
    std::size_t planeDistance = 0; ///< Split only. 0 means that the planes follow each other.

    bool operator==(const Layout&) const = default;
};

/// Says what to compute; a Plan says how.
struct Transform {
    Shape shape; ///< For R2C and C2R, the shape of the real side.
    Type type = Type::C2C;
    Direction direction = Direction::Forward; ///< Read for C2C and R2R only.
    Precision precision = Precision::Single;
    std::size_t batch = 1;
    Layout input;
    Layout output;
    /// One buffer is input and output. Packed real rows are then padded to 2 (N/2 + 1) numbers.
    bool inPlace = false;
    /// The 2D output is stored with its axes exchanged.
    bool transposed = false;
    /// The spectrum, whether input or output, has its origin in the middle as after NumPy's
    /// fftshift. The halved axis of R2C and C2R is left alone.
    bool centred = false;
    /// The complex input is multiplied by a second buffer of the same layout as it is first read.
    bool multiplied = false;

    /// The smallest buffers that hold each side. Both throw InvalidArgument for a bad transform.
    std::size_t inputBytes() const;
    std::size_t outputBytes() const;

    bool operator==(const Transform&) const = default;
};

std::size_t elementCount(const Shape& shape);

/// The shape of the half spectrum of real data.
Shape halfShape(Shape shape);

/// The smallest length of at least `length` whose prime factors are 2, 3, 5 and 7.
std::size_t fastLength(std::size_t length);

} // namespace phasor::gpu
