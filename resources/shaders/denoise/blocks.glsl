// What the stages of gpu/denoise/method.h share. Each stage defines texel(), and runs as a compute
// or as a fragment shader.
//
// A strip is eight pixels wide, and one starts at every second column. Its rows are kept transformed
// across, in two texels each: the even coefficients, then the odd ones.

uniform ivec2 extent; // of the stage's target
uniform int origin;   // the pixel at which the first block starts, on both axes

// Column n holds the even, or odd, cosines of the orthonormal DCT-II at sample n.
const float c1 = 0.49039264, c2 = 0.46193977, c3 = 0.41573481, c4 = 0.35355339;
const float c5 = 0.27778512, c6 = 0.19134172, c7 = 0.09754516;
const mat4 evenCosines = mat4(c4, c2, c4, c6, c4, c6, -c4, -c2, c4, -c6, -c4, c2, c4, -c2, c4, -c6);
const mat4 oddCosines = mat4(c1, c3, c5, c7, c3, -c7, -c1, -c5, c5, -c1, c7, c3, c7, -c5, c3, -c1);
const vec4 taper = TAPER;

// Texels near the edges are made from clamped reads. They never reach the result.
vec4 fetch(sampler2D source, int x, int y) {
    return texelFetch(source, clamp(ivec2(x, y), ivec2(0), textureSize(source, 0) - 1), 0);
}

// How one sample of a block is rebuilt from the coefficients, and its weight in the average.
struct Sample {
    vec4 even;
    vec4 odd;
    float weight;
};

// Sample 2 * pair, or the one after it.
Sample sampleOf(int pair, bool second) {
    int a = pair < 2 ? 2 * pair : 7 - 2 * pair;
    int b = pair < 2 ? a + 1 : a - 1;
    return Sample(second ? evenCosines[b] : evenCosines[a],
                  (second ? oddCosines[b] : oddCosines[a]) * (pair < 2 ? 1.0 : -1.0),
                  second ? taper[b] : taper[a]);
}

vec4 texel(ivec2 at);

#if COMPUTE
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) writeonly uniform image2D target;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, extent)))
        imageStore(target, at, texel(at));
}
#else
out vec4 result;

void main() {
    result = texel(ivec2(gl_FragCoord.xy));
}
#endif
