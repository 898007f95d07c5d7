#include "denoise/blocks.glsl"

uniform sampler2D strips;
uniform sampler2D guideStrips;

// Half of a block's coefficients. A matrix column is one frequency down, for four across.
struct Spectrum {
    mat4 even;
    mat4 odd;
};

Spectrum transformDown(sampler2D source, int column, int top) {
    mat4 upper;
    mat4 lower;
    for (int n = 0; n < 4; ++n) {
        upper[n] = fetch(source, column, top + n);
        lower[n] = fetch(source, column, top + 7 - n);
    }
    return Spectrum((upper + lower) * transpose(evenCosines),
                    (upper - lower) * transpose(oddCosines));
}

mat4 gainsOf(mat4 coefficients) {
    mat4 gains;
    for (int k = 0; k < 4; ++k) {
        vec4 power = coefficients[k] * coefficients[k];
#if GUIDED
        gains[k] = 1.0 - WIENER_NOISE / (power + WIENER_NOISE);
#else
        gains[k] = clamp((power - DROP_BELOW) * (1.0 / (KEEP_ABOVE - DROP_BELOW)), 0.0, 1.0);
#endif
    }
    return gains;
}

Spectrum gainsAt(int column, int top) {
#if GUIDED
    Spectrum guide = transformDown(guideStrips, column, top);
#else
    Spectrum guide = transformDown(strips, column, top);
#endif
    Spectrum gains = Spectrum(gainsOf(guide.even), gainsOf(guide.odd));
    if ((column & 1) == 0)
        gains.even[0].x = 1.0; // the mean
    return gains;
}
