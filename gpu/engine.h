#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace phasor::gpu {

enum class Engine {
    Auto,     ///< Picks by cost, and moves on to the next engine when one fails.
    Compute,  ///< GLSL 4.3 compute shaders.
    Fragment, ///< GLSL 3.3 fragment shaders; single precision.
    Radix2,   ///< The textbook ping-pong; single precision, powers of two, 1D and 2D.
    Cpu,      ///< FFTW on all cores.
};

inline constexpr std::array allEngines{Engine::Compute, Engine::Fragment, Engine::Radix2,
                                       Engine::Cpu};

/// "auto", "compute", "fragment", "radix2" or "cpu".
std::string_view engineName(Engine engine);
std::optional<Engine> parseEngine(std::string_view name);

constexpr bool usesOpenGl(Engine engine) {
    return engine != Engine::Auto && engine != Engine::Cpu;
}

} // namespace phasor::gpu
