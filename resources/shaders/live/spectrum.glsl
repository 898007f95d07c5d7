// One part of the strongest bin under each pixel of a centred view of a half spectrum.

#include "live/kernel.glsl"

uniform samplerBuffer spectrum; // row-major
uniform samplerBuffer spans;    // first and last signed bin of each column, then of each row
uniform ivec3 lengths;          // of the real data
uniform int viewWidth;
uniform int slice;
uniform int part;
uniform float scale;

const int MAGNITUDE = 0, POWER = 1, PHASE = 2, REAL = 3;

// Bins at negative x are the conjugates of their mirror partners.
vec2 binAt(ivec3 bin) {
    ivec3 stored = bin.x < 0 ? -bin : bin;
    stored += lengths * ivec3(lessThan(stored, ivec3(0)));
    vec2 value =
        fetchPair(spectrum, (stored.z * lengths.y + stored.y) * (lengths.x / 2 + 1) + stored.x);
    return scale * (bin.x < 0 ? vec2(value.x, -value.y) : value);
}

uint evaluate(int index) {
    ivec2 columns = ivec2(fetchPair(spans, index % viewWidth));
    ivec2 rows = ivec2(fetchPair(spans, viewWidth + index / viewWidth));
    vec2 best = vec2(0.0);
    for (int y = rows.x; y <= rows.y; ++y)
        for (int x = columns.x; x <= columns.y; ++x) {
            vec2 value = binAt(ivec3(x, y, slice));
            if (dot(value, value) > dot(best, best))
                best = value;
        }
    float power = dot(best, best);
    return floatBitsToUint(part == MAGNITUDE ? sqrt(power)
                           : part == POWER   ? power
                           : part == PHASE   ? (power > 0.0 ? atan(best.y, best.x) : 0.0)
                           : part == REAL    ? best.x
                                             : best.y);
}
