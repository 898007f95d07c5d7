// Mixes each feature over the nine blocks around.

#include "denoise/frame.glsl"

layout(std140) uniform Matrix0 { vec4 weights[9 * 16]; };
uniform sampler2D source;
uniform vec4 bias[16];

void make(ivec2 block, int first) {
    for (int i = 0; i < parts; ++i) {
        vec4 sum = bias[first + i];
        for (int other = 0; other < 9; ++other)
            sum += weights[16 * other + first + i] *
                   fetch(source, block + ivec2(other % 3, other / 3) - 1, first + i);
        made[i] = max(sum, 0.0);
    }
}
