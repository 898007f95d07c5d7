// Reads a job's input buffer in any layout, times its factor.

#include "fragment/texels.glsl"
#include "view.glsl"

uniform FftView source;
uniform samplerBuffer sourceData;
uniform samplerBuffer factorData;

vec2 readElement(samplerBuffer data, uint offset) {
#if SOURCE_PAIRS
    return texelFetch(data, int(offset)).xy;
#else
    return vec2(texelFetch(data, int(offset + source.re)).x,
                source.isComplex ? texelFetch(data, int(offset + source.im)).x : 0.0);
#endif
}

vec2 readSource(uvec4 at) {
    uint offset = fftOffset(source, at);
    vec2 value = readElement(sourceData, offset);
#if GAIN_FACTOR
    value *= texelFetch(factorData, int(offset)).x;
#elif COMPLEX_FACTOR
    value = fftMul(value, readElement(factorData, offset));
#endif
    return value;
}
