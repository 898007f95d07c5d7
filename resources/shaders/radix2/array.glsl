// The array that the radix2 passes work on: rows of 2^bits.x points, 2^bits.y rows to an item.

#include "fragment/texels.glsl"

uniform sampler2D data;
uniform ivec2 bits;
uniform int axis; // 0 along rows, 1 along columns.

layout(location = 0) out vec2 result;

// The distance between neighbours along the axis.
int spacing() {
    return axis == 0 ? 1 : 1 << bits.x;
}

// This fragment's place along the axis.
int position() {
    return int(fragmentIndex() >> (axis == 0 ? 0 : bits.x)) & ((1 << bits[axis]) - 1);
}

// The point that lies `steps` further along the axis.
vec2 neighbour(int steps) {
    return texelFetch(data, texelOf(fragmentIndex() + uint(steps * spacing())), 0).xy;
}
