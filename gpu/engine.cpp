#include "gpu/engine.h"

namespace phasor::gpu {

std::string_view engineName(Engine engine) {
    constexpr std::array names{"auto", "compute", "fragment", "radix2", "cpu"};
    return names.at(static_cast<std::size_t>(engine));
}

std::optional<Engine> parseEngine(std::string_view name) {
    if (name == engineName(Engine::Auto))
        return Engine::Auto;
    for (const Engine engine : allEngines)
        if (name == engineName(engine))
            return engine;
    return std::nullopt;
}

} // namespace phasor::gpu
