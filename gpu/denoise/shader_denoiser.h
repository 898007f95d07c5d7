#pragma once

#include "gpu/device.h"
#include "gpu/gl/program.h"
#include "gpu/gl/texture.h"

namespace phasor::gpu::denoising {

/// Rows of floats in host memory.
struct Rows {
    float* data = nullptr;
    std::size_t stride = 0; ///< floats from one row to the next
};

/// Follows method.h in compute or fragment shaders. It works in tiles, so its memory has a ceiling,
/// and no single command keeps the GPU busy for long.
class ShaderDenoiser {
public:
    /// Is at its best on pictures of up to `width` x `height`. Throws EngineError.
    ShaderDenoiser(Device& device, Engine engine, int width, int height);

    Engine engine() const { return m_engine; }
    /// `result` is `width` x `height`; `noisy` has a margin on every side as well.
    void filter(Rows noisy, Rows result, int width, int height);

private:
    struct Input {
        const char* name;
        const gl::Texture& texture;
    };
    struct Pass {
        int origin = 0;
        int border = 0;
        gl::ProgramPtr weigh;
        gl::ProgramPtr down;
    };

    gl::ProgramPtr compile(const std::string& name, bool guided = false) const;
    void upload(Rows noisy);
    void run(const Pass& pass);
    void runStage(const gl::Program& program, const Pass& pass, const gl::Texture& target,
                  int shrink, std::initializer_list<Input> inputs);
    void download(Rows result, int width, int height);
    void stage(Rows rows, int width, int height, bool toGpu);

    Device& m_device;
    Engine m_engine;
    gl::ProgramPtr m_across = compile("across");
    gl::ProgramPtr m_average = compile("average");
    Pass m_threshold;
    Pass m_wiener;
    gl::Texture m_noisy;
    gl::Texture m_estimate; ///< the guide, and then the result
    gl::Texture m_strips;
    gl::Texture m_guideStrips;
    gl::Texture m_filteredStrips;
    gl::Texture m_weights;
    gl::Handle m_staging;
    int m_width = 0; ///< of the tile at hand, with its margin
    int m_height = 0;
};

} // namespace phasor::gpu::denoising
