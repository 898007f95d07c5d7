#pragma once

#include "app/data/plane.h"
#include "app/steps/denoise/method.h"
#include "gpu/device.h"
#include "gpu/gl/program.h"
#include "gpu/gl/texture.h"

namespace phasor::denoising {

/// Follows method.h in compute or fragment shaders. It works in tiles, so its memory has a ceiling,
/// and no single command keeps the GPU busy for long.
class ShaderDenoiser {
public:
    /// Is at its best on results of up to `width` x `height`. Throws EngineError.
    ShaderDenoiser(gpu::Device& device, gpu::Engine engine, int width, int height);

    gpu::Engine engine() const { return m_engine; }
    void filter(const Layer& layer, Plane result);

private:
    /// As in dense.glsl, and then the two other shaders.
    enum Pass {
        Spectrum,
        Features,
        Hidden,
        Masked,
        Shares,
        Pixels,
        Neighbours,
        Average,
        PassCount
    };
    using Texture = gpu::gl::Texture;
    using Inputs = std::initializer_list<std::pair<const char*, const Texture*>>;

    void compile();
    void runStage(const Layer& layer, int stage);
    /// Makes it the program in use, with these of the matrices in the weights' buffer.
    const gpu::gl::Program& use(Pass pass, std::initializer_list<const void*> matrices,
                                const Bins& bias = {});
    void run(Pass pass, Inputs inputs, const Texture& target);
    void upload(Plane pixels, const Texture& target);
    /// Has the GPU copy the tile's result to where stage() finds it.
    void startDownload(Plane result);
    void stage(Plane plane, bool toGpu);

    gpu::Device& m_device;
    gpu::Engine m_engine;
    std::array<gpu::gl::ProgramPtr, PassCount> m_programs;
    gpu::gl::Handle m_weights;
    Texture m_noisy;
    Texture m_guide;
    Texture m_estimate; ///< the first stage's, and then the result
    Texture m_spectra;
    std::array<Texture, 3> m_work; ///< of blocks
    gpu::gl::Handle m_uploads;
    gpu::gl::Handle m_downloads;
    int m_width = 0; ///< of the tile at hand, with its margin
    int m_height = 0;
};

} // namespace phasor::denoising
