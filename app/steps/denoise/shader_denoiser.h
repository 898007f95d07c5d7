#pragma once

#include "app/data/plane.h"
#include "gpu/device.h"
#include "gpu/gl/program.h"
#include "gpu/gl/texture.h"

namespace phasor::denoising {

/// Follows method.h in compute or fragment shaders. It works in tiles, so its memory has a ceiling,
/// and no single command keeps the GPU busy for long.
class ShaderDenoiser {
public:
    /// Is at its best on pictures of up to `width` x `height`. Throws EngineError.
    ShaderDenoiser(gpu::Device& device, gpu::Engine engine, int width, int height);

    gpu::Engine engine() const { return m_engine; }
    /// `noisy` is `result` with a margin on every side.
    void filter(Plane noisy, Plane result);

private:
    struct Input {
        const char* name;
        const gpu::gl::Texture& texture;
    };
    struct Pass {
        int origin = 0;
        int border = 0;
        gpu::gl::ProgramPtr weigh;
        gpu::gl::ProgramPtr down;
    };

    gpu::gl::ProgramPtr compile(const std::string& name, bool guided = false) const;
    void upload(Plane noisy);
    void run(const Pass& pass);
    void runStage(const gpu::gl::Program& program, const Pass& pass, const gpu::gl::Texture& target,
                  int shrink, std::initializer_list<Input> inputs);
    void download(Plane result);
    void stage(Plane plane, bool toGpu);

    gpu::Device& m_device;
    gpu::Engine m_engine;
    gpu::gl::ProgramPtr m_across = compile("across");
    gpu::gl::ProgramPtr m_average = compile("average");
    Pass m_threshold;
    Pass m_wiener;
    gpu::gl::Texture m_noisy;
    gpu::gl::Texture m_estimate; ///< the guide, and then the result
    gpu::gl::Texture m_strips;
    gpu::gl::Texture m_guideStrips;
    gpu::gl::Texture m_filteredStrips;
    gpu::gl::Texture m_weights;
    gpu::gl::Handle m_staging;
    int m_width = 0; ///< of the tile at hand, with its margin
    int m_height = 0;
};

} // namespace phasor::denoising
