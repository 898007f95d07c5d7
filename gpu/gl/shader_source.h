#pragma once

#include <concepts>
#include <string>
#include <vector>

namespace phasor::gpu::gl {

/// A preprocessor constant. Whole numbers and bools become GLSL ints.
struct Define {
    Define(std::string key, std::string text) : name(std::move(key)), value(std::move(text)) {}
    template <std::integral Number>
    Define(std::string key, Number number) : Define(std::move(key), std::to_string(+number)) {}

    std::string name;
    std::string value;
};
using Defines = std::vector<Define>;

std::string defineLines(const Defines& defines);

/// A GLSL float or double constant that keeps every digit, whatever the locale.
std::string literal(float value);
std::string literal(double value);

/// The text of a file below resources/shaders, such as "live/mask.glsl".
std::string shaderFile(const std::string& name);

/// A whole shader: the version line, the defines, then `text` with each line `#include "name"`
/// replaced, once, by that file. Names start from resources/shaders.
std::string composeShader(int version, const Defines& defines, const std::string& text);

} // namespace phasor::gpu::gl
