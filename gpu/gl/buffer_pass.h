#pragma once

#include "gpu/device.h"
#include "gpu/gl/program.h"
#include "gpu/gl/texture.h"

#include <string>
#include <vector>

namespace phasor::gpu::gl {

/// One pass that fills a buffer of 32-bit values, each from its index alone. It runs as a compute
/// shader on that engine, and as a fragment shader on the others. See shaders/live/kernel.glsl.
class BufferPass {
public:
    /// `name` is a file in shaders/live, without its extension.
    BufferPass(Device& device, Engine engine, const std::string& name);

    /// Binds floats, one, two or four to a texel, to the shader's `uniform samplerBuffer name`.
    BufferPass& input(const std::string& name, const Buffer& floats, int components = 1);
    /// Binds up to three buffers to `name`0 to `name`2, and sets `planeCount`.
    BufferPass& planes(const std::string& name, std::span<const Buffer* const> buffers,
                       int components = 1);

    template <typename... Values>
    BufferPass& floats(const std::string& name, Values... values) {
        m_program->set(name.c_str(), static_cast<float>(values)...);
        return *this;
    }
    template <typename... Values>
    BufferPass& ints(const std::string& name, Values... values) {
        m_program->set(name.c_str(), static_cast<int>(values)...);
        return *this;
    }

    void run(Buffer& output, std::size_t count);

private:
    void dispatch(Buffer& output, std::size_t count);
    void draw(Buffer& output, std::size_t count);

    Context& m_context;
    bool m_computes;
    ProgramPtr m_program;
    std::vector<BufferTexture> m_inputs;
};

/// Makes `buffer` hold at least `bytes` on `engine`. What it held may be lost.
void reserve(Device& device, Engine engine, Buffer& buffer, std::size_t bytes);

/// A new buffer on `engine` that holds `values`.
Buffer upload(Device& device, Engine engine, std::span<const float> values);

} // namespace phasor::gpu::gl
