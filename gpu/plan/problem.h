#pragma once

#include "gpu/plan/view.h"
#include "gpu/transform.h"

#include <string>

namespace phasor::gpu {

/// What multiplies the input as it is first read.
enum class Factor {
    None,
    Complex, ///< A buffer laid out as the input.
    Gain,    ///< One float for each complex input element, or on cpu a GainFunction.
    Shader,  ///< A GainShader.
};

/// A checked transform in the form that engines take.
struct Problem {
    Index4 size{1, 1, 1, 1}; ///< Of the real side, where the sides differ.
    Type type = Type::C2C;
    bool inverse = false;
    Precision precision = Precision::Single;
    View input;
    View output;
    bool inPlace = false;
    Factor factor = Factor::None;
    std::string gainSource;

    std::size_t scalarBytes() const { return precision == Precision::Single ? 4 : 8; }
    bool isHalved() const { return type == Type::R2C || type == Type::C2R; }
    Index4 spectrumExtent() const {
        return {isHalved() ? size[0] / 2 + 1 : size[0], size[1], size[2], size[3]};
    }
    double scale() const {
        return inverse ? 1.0 / static_cast<double>(size[0] * size[1] * size[2]) : 1.0;
    }
    /// In place, each output row lies over its own input row and no other.
    bool rowsCoincide() const;
};

/// Throws InvalidArgument.
Problem makeProblem(const Transform& transform);

} // namespace phasor::gpu
