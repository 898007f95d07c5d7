#include "app/steps/denoise/shader_denoiser.h"

#include "app/steps/denoise/method.h"
#include "gpu/engines/device_state.h"
#include "gpu/gl/context.h"

#include <epoxy/gl.h>

#include <cmath>

namespace phasor::denoising {
namespace {

constexpr std::size_t bytesPerPixel = 84; // all textures and buffers, rounded up
constexpr std::size_t mostTileBytes = 192 << 20;

/// A tile's size with its margin. Where it splits an axis it is a multiple of 4, so that all tiles
/// share one grid of blocks.
std::pair<std::size_t, std::size_t> tileSize(const gpu::Limits& limits, int width, int height) {
    const std::size_t pixels = std::min(mostTileBytes, limits.memoryBytes / 2) / bytesPerPixel;
    const auto fit = [&](int length, std::size_t most) {
        most = std::min(
            {most, limits.textureSize, std::min<std::size_t>(limits.groupCount, 4096) * 8});
        if (most < std::size_t{3} * margin)
            throw gpu::Unsupported("the GPU has too little room to denoise");
        return std::min<std::size_t>(length + 2 * margin, most) / 4 * 4;
    };
    const std::size_t rows = fit(height, static_cast<std::size_t>(std::sqrt(pixels)));
    return {fit(width, pixels / rows), rows};
}

/// What the shaders read as uniform blocks. Each matrix starts at a multiple of 256 bytes.
struct SharedMatrices {
    Matrix analysis;
    Matrix synthesis;
    std::array<StageWeights, 2> stages;
};

const SharedMatrices& sharedMatrices() {
    static const auto all = [] {
        auto made = std::make_unique<SharedMatrices>();
        for (int pixel = 0; pixel < bins; ++pixel)
            for (int bin = 0; bin < bins; ++bin)
                made->synthesis[bin][pixel] = made->analysis[pixel][bin] =
                    cosineBasis()[pixel / 8][bin / 8] * cosineBasis()[pixel % 8][bin % 8];
        made->stages = stageWeights();
        return made;
    }();
    return *all;
}

} // namespace

ShaderDenoiser::ShaderDenoiser(gpu::Device& device, gpu::Engine engine, int width, int height)
    : m_device(device), m_engine(engine) {
    gpu::gl::Context& context = device.context();
    compile();
    const auto [columns, rows] = tileSize(context.info().limits, width, height);
    for (Texture* texture : {&m_noisy, &m_guide, &m_estimate})
        *texture = Texture(context, GL_R32F, columns, rows);
    for (Texture* texture : {&m_spectra, &m_work.at(0), &m_work.at(1), &m_work.at(2)})
        *texture = Texture(context, GL_RGBA32F, columns, rows);
    m_weights = gpu::gl::Handle(context, gpu::gl::Kind::Buffer, sizeof(SharedMatrices));
    glBindBuffer(GL_UNIFORM_BUFFER, m_weights.id());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(SharedMatrices), &sharedMatrices(), GL_STATIC_DRAW);
    const std::size_t bytes = columns * rows * sizeof(float);
    for (gpu::gl::Handle* staging : {&m_uploads, &m_downloads}) {
        *staging = gpu::gl::Handle(context, gpu::gl::Kind::Buffer, bytes);
        glBindBuffer(GL_COPY_WRITE_BUFFER, staging->id());
        if (epoxy_gl_version() >= 44)
            glBufferStorage(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr,
                            GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_CLIENT_STORAGE_BIT);
        else
            glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr,
                         GL_STREAM_READ);
    }
    context.check("preparing to denoise");
}

void ShaderDenoiser::compile() {
    const bool computes = m_engine == gpu::Engine::Compute;
    for (int pass = 0; pass < PassCount; ++pass) {
        const gpu::gl::Defines defines{{"COMPUTE", computes},
                                       {"BLOCKS", pass != Average},
                                       {"PASS", pass},
                                       {"MOST_KNOTS", BrightnessLaw::mostKnots},
                                       {"LEAST_SHARE", gpu::gl::literal(leastShare)}};
        const std::string text =
            gpu::gl::shaderFile(pass == Average      ? "denoise/average.glsl"
                                : pass == Neighbours ? "denoise/neighbours.glsl"
                                                     : "denoise/dense.glsl");
        m_programs.at(pass) = computes
                                  ? gpu::gl::computeProgram(m_device.context(), text, defines)
                                  : gpu::gl::fragmentProgram(m_device.context(), text, defines);
    }
}

void ShaderDenoiser::filter(const Layer& layer, Plane result) {
    const int tileWidth = m_noisy.width() - 2 * margin;
    const int tileHeight = m_noisy.height() - 2 * margin;
    // While the GPU works on one tile, the host takes in the last and hands over the next.
    std::optional<Plane> awaited;
    for (int y = 0; y < result.height; y += tileHeight) {
        for (int x = 0; x < result.width; x += tileWidth) {
            m_device.checkCancelled();
            const int columns = std::min(tileWidth, result.width - x);
            const int rows = std::min(tileHeight, result.height - y);
            m_width = columns + 2 * margin;
            m_height = rows + 2 * margin;
            upload(layer.noisy.part(x, y, m_width, m_height), m_noisy);
            if (layer.guide.data != nullptr)
                upload(layer.guide.part(x, y, m_width, m_height), m_guide);
            runStage(layer, 0);
            runStage(layer, 1);
            glFlush();
            if (awaited)
                stage(*awaited, false);
            startDownload(awaited.emplace(result.part(x, y, columns, rows)));
        }
    }
    if (awaited)
        stage(*awaited, false);
    m_device.state().lastEngine = m_engine;
}

void ShaderDenoiser::upload(Plane pixels, const Texture& target) {
    stage(pixels, true);
    target.bind(0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, m_uploads.id());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, m_width, m_height, GL_RED, GL_FLOAT, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glFlush(); // The buffer is then free again as soon as it has been read.
}

void ShaderDenoiser::runStage(const Layer& layer, int stage) {
    const SharedMatrices& all = sharedMatrices();
    const StageWeights& weights = all.stages.at(stage);
    const auto& [a, b, c] = m_work;
    const bool isGuided = layer.guide.data != nullptr;
    const int origin = stage == 0 ? 2 : 0;

    use(Spectrum, {&all.analysis}).set("origin", origin);
    run(Spectrum, {{"source", &m_noisy}}, m_spectra);
    if (stage > 0)
        run(Spectrum, {{"source", &m_estimate}}, a);
    if (isGuided)
        run(Spectrum, {{"source", &m_guide}}, b);

    const gpu::gl::Program& features =
        use(Features,
            {&weights.first.at(0), &weights.first.at(1), &weights.first.at(2), &weights.guided},
            layer.biasFor(weights));
    features.set("isGuided", isGuided ? 1 : 0);
    features.set("knotCount", static_cast<int>(layer.law.knots.size()));
    glUniform2fv(features.location("knots"), static_cast<int>(layer.law.knots.size()),
                 layer.law.knots.front().data());
    glUniform4fv(features.location("scales"), bins / 4, layer.scales().data());
    run(Features, {{"source", stage > 0 ? &a : &m_spectra}, {"own", &m_spectra}, {"guide", &b}}, c);

    use(Neighbours, {&weights.neighbours}, weights.neighboursBias);
    run(Neighbours, {{"source", &c}}, a);
    use(Hidden, {&weights.second}, weights.secondBias);
    run(Hidden, {{"source", &a}}, b);
    use(Masked, {&weights.gains}, weights.gainsBias);
    run(Masked, {{"source", &b}, {"own", &m_spectra}}, a);
    use(Shares, {&weights.shares}, weights.sharesBias);
    run(Shares, {{"source", &b}}, c);
    use(Pixels, {&all.synthesis});
    run(Pixels, {{"source", &a}}, b);
    // The result goes to the texture's corner, without its margin.
    use(Average, {}).set("origin", stage == 0 ? origin : origin - margin);
    run(Average, {{"source", &b}, {"shares", &c}}, m_estimate);
}

const gpu::gl::Program& ShaderDenoiser::use(Pass pass, std::initializer_list<const void*> matrices,
                                            const Bins& bias) {
    const gpu::gl::Program& program = *m_programs.at(pass);
    program.use();
    glUniform4fv(program.location("bias"), bins / 4, bias.data());
    GLuint unit = 0;
    for (const void* matrix : matrices) {
        const std::string name = "Matrix" + std::to_string(unit);
        glUniformBlockBinding(program.id(), glGetUniformBlockIndex(program.id(), name.c_str()),
                              unit);
        glBindBufferRange(GL_UNIFORM_BUFFER, unit++, m_weights.id(),
                          static_cast<const char*>(matrix) -
                              reinterpret_cast<const char*>(&sharedMatrices()),
                          sizeof(Matrix));
    }
    return program;
}

void ShaderDenoiser::run(Pass pass, Inputs inputs, const Texture& target) {
    const gpu::gl::Program& program = *m_programs.at(pass);
    const int shrink = pass == Average ? 1 : 4;
    const int width = m_width / shrink;
    const int height = m_height / shrink;
    program.set("extent", width, height);
    program.set("slab", m_width / 4, m_height / 4);
    int unit = 0;
    for (const auto& [name, texture] : inputs) {
        texture->bind(unit);
        program.set(name, unit++);
    }
    if (m_engine != gpu::Engine::Compute) {
        gpu::gl::drawPass(m_device.context(), target, m_height);
        return;
    }
    glBindImageTexture(0, target.id(), 0, GL_FALSE, 0, GL_WRITE_ONLY,
                       pass == Average ? GL_R32F : GL_RGBA32F);
    glDispatchCompute((width + 15) / 16, (height + 7) / 8, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
}

void ShaderDenoiser::startDownload(Plane result) {
    gpu::gl::bindTarget(m_device.context(), m_estimate);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, m_downloads.id());
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS})
        glPixelStorei(setting, 0);
    glReadPixels(0, 0, result.width, result.height, GL_RED, GL_FLOAT, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
}

/// Copying through a mapped buffer on several cores is several times faster than the driver's copy.
void ShaderDenoiser::stage(Plane plane, bool toGpu) {
    const int width = plane.width;
    gpu::gl::Context& context = m_device.context();
    glBindBuffer(GL_COPY_WRITE_BUFFER, (toGpu ? m_uploads : m_downloads).id());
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
