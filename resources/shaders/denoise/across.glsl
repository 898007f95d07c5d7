// Transforms each row of each strip.
#include "denoise/blocks.glsl"

uniform sampler2D pixels;

vec4 texel(ivec2 at) {
    int first = origin + (at.x & ~1);
    vec4 left;
    vec4 right;
    for (int n = 0; n < 4; ++n) {
        left[n] = fetch(pixels, first + n, at.y).x;
        right[n] = fetch(pixels, first + 7 - n, at.y).x;
    }
    return (at.x & 1) == 0 ? evenCosines * (left + right) : oddCosines * (left - right);
}
