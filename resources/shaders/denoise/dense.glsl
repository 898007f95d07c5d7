// A matrix times the 64 numbers of each block. PASS says what goes in, and what is made of the sums.

#include "denoise/frame.glsl"

#define SPECTRUM 0
#define FEATURES 1
#define HIDDEN 2
#define MASKED 3
#define SHARES 4
#define PIXELS 5

// One matrix fills the smallest uniform block that OpenGL promises.
layout(std140) uniform Matrix0 { vec4 matrix0[1024]; };
#if PASS == FEATURES
layout(std140) uniform Matrix1 { vec4 matrix1[1024]; };
layout(std140) uniform Matrix2 { vec4 matrix2[1024]; };
layout(std140) uniform Matrix3 { vec4 matrix3[1024]; };
#endif

uniform sampler2D source;
uniform sampler2D own; // the noisy spectra
uniform sampler2D guide;
uniform int isGuided;
uniform int origin; // the pixel at which the first block starts, on both axes
uniform vec4 bias[16];
uniform vec4 scales[16];
uniform vec2 knots[MOST_KNOTS];
uniform int knotCount;

#define ADD(matrix, group, values) for (int i = 0; i < parts; ++i) { int at = 64 * group + first + i; made[i] += values.x * matrix[at] + values.y * matrix[at + 16] + values.z * matrix[at + 32] + values.w * matrix[at + 48]; }

float varianceAt(float brightness) {
    float factor = knots[0].y;
    for (int i = 1; i < knotCount; ++i)
        factor += (knots[i].y - knots[i - 1].y) *
                  clamp((brightness - knots[i - 1].x) / (knots[i].x - knots[i - 1].x), 0.0, 1.0);
    return factor;
}

vec4 sigmoid(vec4 values) {
    return 1.0 / (1.0 + exp(-clamp(values, -40.0, 40.0)));
}

void make(ivec2 block, int first) {
    for (int i = 0; i < parts; ++i)
        made[i] = bias[first + i];

#if PASS == FEATURES
    float mean = (isGuided != 0 ? fetch(guide, block, 0) : fetch(own, block, 0)).x / 8.0;
    float gain = inversesqrt(varianceAt(mean));
#endif
    for (int group = 0; group < 16; ++group) {
#if PASS == SPECTRUM
        ivec2 corner = origin + 4 * block + ivec2(4 * (group & 1), group >> 1);
        vec4 values = vec4(pixelOf(source, corner), pixelOf(source, corner + ivec2(1, 0)),
                           pixelOf(source, corner + ivec2(2, 0)), pixelOf(source, corner + ivec2(3, 0)));
#elif PASS == FEATURES
        vec4 scale = gain * scales[group];
        vec4 guess = scale * fetch(source, block, group);
        vec4 values = log(1.0 + 2.0 * abs(guess));
        ADD(matrix1, group, values)
        values *= sign(guess);
        ADD(matrix2, group, values)
        if (isGuided != 0) {
            values = scale * fetch(guide, block, group);
            values = log(1.0 + values * values);
            ADD(matrix3, group, values)
        }
        values = scale * fetch(own, block, group);
        values = log(1.0 + values * values);
#else
        vec4 values = fetch(source, block, group);
#endif
        ADD(matrix0, group, values)
    }

    for (int i = 0; i < parts; ++i) {
#if PASS == FEATURES || PASS == HIDDEN
        made[i] = max(made[i], 0.0);
#elif PASS == MASKED
        vec4 gains = max(sigmoid(made[i]), vec4(first + i == 0 ? 1.0 : 0.0, 0.0, 0.0, 0.0));
        made[i] = gains * fetch(own, block, first + i);
#elif PASS == SHARES
        made[i] = sigmoid(made[i]) + LEAST_SHARE;
#endif
    }
}
