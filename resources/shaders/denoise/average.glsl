// Averages the four blocks that hold each pixel.

#include "denoise/frame.glsl"

uniform sampler2D source;
uniform sampler2D shares;
uniform int origin; // where the first block starts, as seen from the target's corner

void make(ivec2 at, int first) {
    ivec2 place = at - origin;
    float sum = 0.0;
    float total = 0.0;
    for (int other = 0; other < 4; ++other) {
        ivec2 back = ivec2(other & 1, other >> 1);
        ivec2 block = (place >> 2) - back;
        int part = 2 * ((place.y & 3) + 4 * back.y) + back.x;
        float share = fetch(shares, block, part)[place.x & 3];
        sum += share * fetch(source, block, part)[place.x & 3];
        total += share;
    }
    made[0] = vec4(sum / total);
}
