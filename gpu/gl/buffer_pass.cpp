#include "gpu/gl/buffer_pass.h"

#include "gpu/gl/context.h"

#include <epoxy/gl.h>

#include <algorithm>

namespace phasor::gpu::gl {
namespace {

constexpr std::size_t kernelGroupSize = 256;
constexpr std::size_t kernelSide = 2048;

} // namespace

BufferPass::BufferPass(Device& device, Engine engine, const std::string& name)
    : m_context(device.context()), m_computes(engine == Engine::Compute) {
    const std::string text = "#include \"live/" + name + ".glsl\"\n";
    // Kept under its name too, as putting its source together would cost every frame.
    const std::string key = name + (m_computes ? " compute" : " fragment");
    const auto known = m_context.programs().find(key);
    m_program = known != m_context.programs().end() ? known->second
                : m_computes ? computeProgram(m_context, text, {{"GROUP_SIZE", kernelGroupSize}})
                             : fragmentProgram(m_context, text);
    m_context.programs()[key] = m_program;
    m_program->use();
}

BufferPass& BufferPass::input(const std::string& name, const Buffer& floats, int components) {
    const auto unit = static_cast<int>(m_inputs.size());
    const GLenum format = components == 1 ? GL_R32F : components == 2 ? GL_RG32F : GL_RGBA32F;
    m_inputs.emplace_back(m_context).bind(unit, floats, format);
    return ints(name, unit);
}

BufferPass& BufferPass::planes(const std::string& name, std::span<const Buffer* const> buffers,
                               int components) {
    for (std::size_t i = 0; i < buffers.size(); ++i)
        input(name + std::to_string(i), *buffers[i], components);
    return ints("planeCount", buffers.size());
}

void BufferPass::run(Buffer& output, std::size_t count) {
    if (count == 0)
        return;
    if (m_computes)
        dispatch(output, count);
    else
        draw(output, count);
    m_context.check("drawing a live view");
}

void BufferPass::dispatch(Buffer& output, std::size_t count) {
    const Limits& limits = m_context.info().limits;
    if (output.bytes() > limits.bufferBytes)
        throw Unsupported("a buffer of " + mebibytes(output.bytes()) +
                          " is over this GPU's limit of " + mebibytes(limits.bufferBytes));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, output.glBuffer());
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    m_context.pacer().run((count + kernelGroupSize - 1) / kernelGroupSize, kernelGroupSize,
                          limits.groupCount, [&](std::size_t first, std::size_t groups) {
                              ints("firstIndex", first * kernelGroupSize).ints("endIndex", count);
                              glDispatchCompute(groups, 1, 1);
                          });
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                    GL_PIXEL_BUFFER_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

// The values are drawn into a texture, which the GPU then copies into the buffer.
void BufferPass::draw(Buffer& output, std::size_t count) {
    const std::size_t side = std::min(kernelSide, m_context.info().limits.textureSize);
    const Texture target(m_context, GL_RGBA8, side, std::min(side, (count + side - 1) / side));
    glDisable(GL_DITHER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, output.glBuffer());
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS})
        glPixelStorei(setting, 0);
    const auto copy = [](std::size_t row, std::size_t columns, std::size_t rows,
                         std::size_t index) {
        if (columns * rows > 0)
            glReadPixels(0, row, columns, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                         reinterpret_cast<void*>(4 * index)); // NOLINT(performance-no-int-to-ptr)
    };
    for (std::size_t first = 0; first < count; first += side * side) {
        const std::size_t length = std::min(count - first, side * side);
        ints("firstIndex", first).ints("endIndex", first + length).ints("rowLength", side);
        drawPass(m_context, target, static_cast<int>((length + side - 1) / side));
        copy(0, side, length / side, first);
        copy(length / side, length % side, 1, first + length - length % side);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void reserve(Device& device, Engine engine, Buffer& buffer, std::size_t bytes) {
    if (buffer.bytes() >= bytes && buffer.onHost() != usesOpenGl(engine))
        return;
    buffer = Buffer();
    buffer = Buffer(device, engine, bytes);
}

Buffer upload(Device& device, Engine engine, std::span<const float> values) {
    Buffer buffer(device, engine, values.size_bytes());
    buffer.write(values);
    return buffer;
}

} // namespace phasor::gpu::gl
