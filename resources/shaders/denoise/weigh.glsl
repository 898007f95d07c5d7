// One texel a block: those that let less noise through count for more.
#include "denoise/gains.glsl"

vec4 texel(ivec2 at) {
    float noise = 0.0;
    for (int side = 0; side < 2; ++side) {
        Spectrum gains = gainsAt(2 * at.x + side, origin + 2 * at.y);
        for (int k = 0; k < 4; ++k)
            noise += dot(gains.even[k], gains.even[k]) + dot(gains.odd[k], gains.odd[k]);
    }
    return vec4(inversesqrt(noise) / noise);
}
