#include "app/steps/denoise/shader_denoiser.h"

#include "app/steps/denoise/method.h"
#include "gpu/engines/device_state.h"
#include "gpu/gl/context.h"

#include <epoxy/gl.h>

#include <cmath>

namespace phasor::denoising {
namespace {

constexpr std::size_t bytesPerPixel = 64; // all textures together, rounded up
constexpr std::size_t mostTileBytes = 192 << 20;

/// A tile's size with its margin. Where it splits an axis it is even, so that all tiles share one
/// grid of blocks.
std::pair<std::size_t, std::size_t> tileSize(const gpu::Limits& limits, int width, int height) {
    const std::size_t pixels = std::min(mostTileBytes, limits.memoryBytes / 2) / bytesPerPixel;
    const auto fit = [&](int length, std::size_t most) {
        most = std::min(
            {most, limits.textureSize, std::min<std::size_t>(limits.groupCount, 4096) * 8});
        if (most < std::size_t{4} * margin)
            throw gpu::Unsupported("the GPU has too little room to denoise");
        return std::min<std::size_t>(length + 2 * margin + 1, most) / 2 * 2;
    };
    const std::size_t rows = fit(height, static_cast<std::size_t>(std::sqrt(pixels)));
    return {fit(width, pixels / rows), rows};
}

} // namespace

ShaderDenoiser::ShaderDenoiser(gpu::Device& device, gpu::Engine engine, int width, int height)
    : m_device(device), m_engine(engine), m_threshold{0, 0, compile("weigh"), compile("down")},
      m_wiener{blockSize - 1, margin, compile("weigh", true), compile("down", true)} {
    gpu::gl::Context& context = device.context();
    const auto [columns, rows] = tileSize(context.info().limits, width, height);
    for (gpu::gl::Texture* texture : {&m_noisy, &m_estimate})
        *texture = gpu::gl::Texture(context, GL_R32F, columns, rows);
    for (gpu::gl::Texture* texture : {&m_strips, &m_guideStrips, &m_filteredStrips})
        *texture = gpu::gl::Texture(context, GL_RGBA32F, columns, rows);
    m_weights = gpu::gl::Texture(context, GL_R32F, columns / 2, rows / 2);
    m_staging = gpu::gl::Handle(context, gpu::gl::Kind::Buffer, columns * rows * sizeof(float));
    const auto bytes = static_cast<GLsizeiptr>(m_staging.bytes());
    glBindBuffer(GL_COPY_WRITE_BUFFER, m_staging.id());
    if (epoxy_gl_version() >= 44)
        glBufferStorage(GL_COPY_WRITE_BUFFER, bytes, nullptr,
                        GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_CLIENT_STORAGE_BIT);
    else
        glBufferData(GL_COPY_WRITE_BUFFER, bytes, nullptr, GL_STREAM_READ);
    context.check("preparing to denoise");
}

gpu::gl::ProgramPtr ShaderDenoiser::compile(const std::string& name, bool guided) const {
    const bool computes = m_engine == gpu::Engine::Compute;
    const gpu::gl::Defines defines{
        {"COMPUTE", computes},
        {"GUIDED", guided},
        {"DROP_BELOW", gpu::gl::literal(dropBelow)},
        {"KEEP_ABOVE", gpu::gl::literal(keepAbove)},
        {"WIENER_NOISE", gpu::gl::literal(wienerNoise)},
        {"TAPER", "vec4(" + gpu::gl::literal(taper[0]) + "," + gpu::gl::literal(taper[1]) + "," +
                      gpu::gl::literal(taper[2]) + "," + gpu::gl::literal(taper[3]) + ")"}};
    const std::string text = gpu::gl::shaderFile("denoise/" + name + ".glsl");
    return computes ? gpu::gl::computeProgram(m_device.context(), text, defines)
                    : gpu::gl::fragmentProgram(m_device.context(), text, defines);
}

void ShaderDenoiser::filter(Plane noisy, Plane result) {
    const int tileWidth = m_noisy.width() - 2 * margin;
    const int tileHeight = m_noisy.height() - 2 * margin;
    for (int y = 0; y < result.height; y += tileHeight) {
        for (int x = 0; x < result.width; x += tileWidth) {
            m_device.checkCancelled();
            const int columns = std::min(tileWidth, result.width - x);
            const int rows = std::min(tileHeight, result.height - y);
            m_width = columns + 2 * margin;
            m_height = rows + 2 * margin;
            upload(noisy.part(x, y, m_width, m_height));
            run(m_threshold);
            runStage(*m_across, m_wiener, m_guideStrips, 1, {{"pixels", m_estimate}});
            run(m_wiener);
            download(result.part(x, y, columns, rows));
        }
    }
    m_device.state().lastEngine = m_engine;
}

void ShaderDenoiser::upload(Plane noisy) {
    stage(noisy, true);
    m_noisy.bind(0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, m_staging.id());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, m_width, m_height, GL_RED, GL_FLOAT, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void ShaderDenoiser::run(const Pass& pass) {
    const Input strips{"strips", m_strips};
    const Input guide{"guideStrips", m_guideStrips};
    const Input weights{"weights", m_weights};
    runStage(*m_across, pass, m_strips, 1, {{"pixels", m_noisy}});
    runStage(*pass.weigh, pass, m_weights, 2, {strips, guide});
    runStage(*pass.down, pass, m_filteredStrips, 1, {strips, guide, weights});
    runStage(*m_average, pass, m_estimate, 1, {{"strips", m_filteredStrips}, weights});
}

void ShaderDenoiser::runStage(const gpu::gl::Program& program, const Pass& pass,
                              const gpu::gl::Texture& target, int shrink,
                              std::initializer_list<Input> inputs) {
    const int width = m_width / shrink;
    const int height = m_height / shrink;
    program.use();
    program.set("extent", width, height);
    program.set("origin", pass.origin);
    program.set("border", pass.border);
    int unit = 0;
    for (const Input& input : inputs) {
        input.texture.bind(unit);
        program.set(input.name, unit++);
    }
    if (m_engine != gpu::Engine::Compute) {
        gpu::gl::drawPass(m_device.context(), target, height);
        return;
    }
    const bool holdsStrips = &target != &m_weights && &target != &m_estimate;
    glBindImageTexture(0, target.id(), 0, GL_FALSE, 0, GL_WRITE_ONLY,
                       holdsStrips ? GL_RGBA32F : GL_R32F);
    glDispatchCompute((width + 15) / 16, (height + 7) / 8, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
}

void ShaderDenoiser::download(Plane result) {
    gpu::gl::bindTarget(m_device.context(), m_estimate);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, m_staging.id());
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS})
        glPixelStorei(setting, 0);
    glReadPixels(0, 0, result.width, result.height, GL_RED, GL_FLOAT, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    stage(result, false);
}

/// Copying through a mapped buffer on several cores is several times faster than the driver's copy.
void ShaderDenoiser::stage(Plane plane, bool toGpu) {
    const int width = plane.width;
    gpu::gl::Context& context = m_device.context();
    glBindBuffer(GL_COPY_WRITE_BUFFER, m_staging.id());
    auto* mapped = static_cast<float*>(glMapBufferRange(
        GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(sizeof(float)) * width * plane.height,
        toGpu ? GL_MAP_WRITE_BIT : GL_MAP_READ_BIT));
    if (mapped != nullptr)
        gpu::parallelForEach(plane.height, 1 + 400'000 / width, [&](std::size_t y) {
            float* own = plane.data + y * plane.stride;
            float* staged = mapped + y * width;
            std::copy_n(toGpu ? own : staged, width, toGpu ? staged : own);
        });
    const bool isIntact = mapped != nullptr && glUnmapBuffer(GL_COPY_WRITE_BUFFER) == GL_TRUE;
    context.check("denoising");
    if (!isIntact)
        throw gpu::DeviceError("pixels could not be copied to or from the GPU");
}

} // namespace phasor::denoising
