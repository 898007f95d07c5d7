// Transforms the filtered strips back, and averages the four that hold each pixel.
#include "denoise/blocks.glsl"

uniform sampler2D strips;
uniform sampler2D weights;
uniform int border; // pixels left off the top and the left

vec4 texel(ivec2 at) {
    ivec2 place = at + border - origin;
    float sum = 0.0;
    float total = 0.0;
    for (int pair = 0; pair < 4; ++pair) {
        int strip = (place.x >> 1) - pair;
        Sample across = sampleOf(pair, (place.x & 1) == 1);
        sum += across.weight * (dot(fetch(strips, 2 * strip, at.y + border), across.even) +
                                dot(fetch(strips, 2 * strip + 1, at.y + border), across.odd));
        for (int above = 0; above < 4; ++above)
            total += across.weight * sampleOf(above, (place.y & 1) == 1).weight *
                     fetch(weights, strip, (place.y >> 1) - above).x;
    }
    return vec4(sum / total);
}
