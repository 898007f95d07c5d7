// Filters the strips: each row becomes the weighted sum of what its four blocks make of it.
#include "denoise/gains.glsl"

uniform sampler2D weights;

vec4 texel(ivec2 at) {
    int row = at.y - origin;
    vec4 sum = vec4(0.0);
    for (int pair = 0; pair < 4; ++pair) {
        int block = (row >> 1) - pair;
        Spectrum spectrum = transformDown(strips, at.x, origin + 2 * block);
        Spectrum gains = gainsAt(at.x, origin + 2 * block);
        Sample down = sampleOf(pair, (row & 1) == 1);
        sum += (matrixCompMult(spectrum.even, gains.even) * down.even +
                matrixCompMult(spectrum.odd, gains.odd) * down.odd) *
               (down.weight * fetch(weights, at.x >> 1, block).x);
    }
    return sum;
}
