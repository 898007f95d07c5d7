// Values through a scale and a colour map, veiled where the mask rejects them.

#include "live/kernel.glsl"

uniform samplerBuffer values;
uniform samplerBuffer gains;
uniform samplerBuffer colours; // 256 of red, green, blue and alpha
uniform int curve;
uniform float knee;
uniform vec2 range; // after the curve
uniform vec4 veil;

const int LINEAR = 0, LOGARITHMIC = 1;

uint evaluate(int index) {
    float value = fetch(values, index);
    float curved = curve == LINEAR        ? value
                   : curve == LOGARITHMIC ? log(max(value, 1e-37))
                                          : sign(value) * log(1.0 + abs(value) / knee);
    int entry = int(clamp((curved - range.x) / (range.y - range.x) * 256.0, 0.0, 255.0));
    float hidden = veil.a * (1.0 - fetch(gains, index));
    return packColour(vec4(mix(fetchFour(colours, entry).rgb, veil.rgb, hidden), 1.0));
}
