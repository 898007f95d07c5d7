// One Stockham pass. A fragment computes a whole butterfly of RADIX points and writes one result to
// each layer, so every value is fetched once. Sizes are uniforms: a few programs serve all of them.
// The names follow gpu/plan/pass.h. The includer defines DFT(v), the butterfly on an array, and
// EACH(F) as F(0) F(1)..., since outputs take constant indices only.

#include "fragment/results.glsl"
#include "fragment/source.glsl"

uniform uvec4 counts; // Butterflies along x, y, z and the batch.
uniform uvec4 axis;   // 1 at the axis of this pass, 0 elsewhere.
uniform uint points;  // The length of the axis.
uniform uint done;
uniform uvec2 resultStep; // From one input of a butterfly to the next, or to the next point.
uniform bool entersAxis;  // Which of those two: the next point.
uniform bool mirrors;
uniform vec2 inputSign; // (1, -1) conjugates.
uniform vec2 outputSign;

uniform samplerBuffer table;
uniform uint chirpStart;
uniform uint filterStart;

layout(location = 0) out vec2 outputs[RADIX];

vec2 lookUp(uint index) {
    return texelFetch(table, int(index)).xy;
}

// Input r of the butterfly at `at`, whose first input lies at `first` among the results.
vec2 readInput(uvec4 at, uvec2 first, uint r) {
    uint j = fftDot(at, axis);
    uint n = j + r * fftDot(counts, axis);
#if CHIRPS_INPUT
    if (n >= points)
        return vec2(0);
#endif
    bool mirrored = mirrors && 2u * n > points;
    uint stored = mirrored ? points - n : n;
#if READS_SOURCE
    vec2 value = readSource(at + (stored - j) * axis);
#else
    vec2 value = readResult(first + (entersAxis ? stored - j : r) * resultStep);
#endif
    if (mirrors)
        value.y = n == 0u || 2u * n == points ? 0.0 : mirrored ? -value.y : value.y;
    value *= inputSign;
#if CHIRPS_INPUT
    value = fftMul(value, lookUp(chirpStart + n));
#endif
    return value;
}

vec2 finishOutput(vec2 value, uint k) {
#if FILTERS
    value = fftConj(fftMul(value, lookUp(filterStart + k)));
#elif CHIRPS_OUTPUT
    value = fftMul(fftConj(value), lookUp(chirpStart + min(k, points - 1u)));
#endif
    return value * outputSign;
}

void main() {
    uint index = fragmentIndex();
    uint row = index / counts.x;
    uint slice = row / counts.y;
    uint item = slice / counts.z;
    uvec4 at = uvec4(index - row * counts.x, row - slice * counts.y, slice - item * counts.z, item);
    if (item >= counts.w)
        discard;
    uint j = fftDot(at, axis);
    uint phase = j % done;

    vec2 v[RADIX];
    uvec2 first = locateResult(at);
#define READ(r) v[r] = readInput(at, first, uint(r));
    EACH(READ)

#if !READS_SOURCE
    // The table holds the twiddle to the powers 1, 2 and 4. Products of those lose almost nothing.
    vec2 w[8];
    w[0] = vec2(1, 0);
    w[1] = lookUp(phase);
    w[2] = lookUp(done + phase);
    w[3] = fftMul(w[2], w[1]);
    w[4] = lookUp(2u * done + phase);
    w[5] = fftMul(w[4], w[1]);
    w[6] = fftMul(w[4], w[2]);
    w[7] = fftMul(w[4], w[3]);
#define TWIDDLE(r) v[r] = r == 0 ? v[r] : fftMul(v[r], w[r]);
    EACH(TWIDDLE)
#endif

    DFT(v);
    uint firstOut = (j - phase) * uint(RADIX) + phase;
#define WRITE(r) outputs[r] = finishOutput(v[r], firstOut + uint(r) * done);
    EACH(WRITE)
}
