#include "gpu/gain.h"

#include "gpu/gl/shader_source.h"

namespace phasor::gpu {

std::string BinLayout::glsl() const {
    return gl::defineLines({{"BIN_PANEL", panel}, {"BIN_ROWS", rows}, {"BIN_SLICES", slices}}) +
           gl::shaderFile("bin_layout.glsl");
}

} // namespace phasor::gpu
