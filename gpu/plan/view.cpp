#include "gpu/plan/view.h"

#include <algorithm>

namespace phasor::gpu {

View View::packed(const Index4& extent, bool complex) {
    View view{.extent = extent, .complex = complex};
    view.stride[0] = view.scalarsPerElement();
    for (int axis = 1; axis <= itemAxis; ++axis)
        view.stride[axis] = view.stride[axis - 1] * extent[axis - 1];
    return view;
}

View View::panelled(const Index4& extent, std::size_t panel, int axis) {
    if (extent[1] * extent[2] == 1)
        return packed(extent, true);
    View view = packed({panel, extent[1 - axis], extent[2], extent[3]}, true);
    std::swap(view.stride[0], view.stride[axis]);
    view.extent = extent;
    if (panel < extent[axis]) {
        view.panel = panel;
        view.panelAxis = axis;
        view.panelStride = view.stride[itemAxis];
        view.stride[itemAxis] *= ceilDiv(extent[axis], panel);
    }
    return view;
}

bool View::holdsPairs() const {
    const auto isEven = [](std::size_t distance) { return distance % 2 == 0; };
    return isInterleaved() && std::ranges::all_of(stride, isEven);
}

std::size_t View::scalars() const {
    View unshifted = *this;
    unshifted.shift = {};
    std::size_t last = complex ? std::max(real, imag) : 0;
    for (int axis = 0; axis <= itemAxis; ++axis)
        last += unshifted.offset(axis, extent[axis] - 1);
    return last + 1;
}

} // namespace phasor::gpu
