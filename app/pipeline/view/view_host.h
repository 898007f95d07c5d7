#pragma once

#include "app/pipeline/view/picture.h"

namespace phasor::live {

/// Rows of 0xffRRGGBB pixels.
struct Screen {
    std::uint32_t* pixels = nullptr;
    std::size_t stride = 0;
    int checkerSide = 8;
};

/// Where a picture goes along one axis, in screen pixels.
struct Placement {
    double start = 0;
    double length = 1;
    int first = 0; ///< the pixels from `first` to before `end` are drawn
    int end = 0;
};

/// Draws a picture that is on the host, over a chequerboard where it is transparent. If `smooth`,
/// each screen pixel is the mean of what it covers, which neither blurs nor adds moire; otherwise
/// it is the picture's pixel at its centre. shaders/live/view.glsl is its twin.
void drawOnScreen(const Picture& picture, const Placement& across, const Placement& down,
                  bool smooth, const Screen& screen);

} // namespace phasor::live
