// Lays a result out as the output buffer has it, a texel for each scalar or pair. OpenGL 3.3 cannot
// scatter, so each texel works out which element it holds. Gaps keep the buffer's old contents.

#include "fragment/texels.glsl"
#include "view.glsl"

#if LAYERED
#include "fragment/results.glsl"
vec2 resultAt(uvec4 at) {
    return readResult(locateResult(at));
}
#else
uniform sampler2D results;
uniform uvec4 resultStrides;
vec2 resultAt(uvec4 at) {
    return texelFetch(results, texelOf(fftDot(at, resultStrides)), 0).xy;
}
#endif

// An offset is a number whose digits are the coordinates, longest stride first.
struct Digit {
    uint stride;
    uint extent;
    uvec4 axis; // All 0 for the digit that picks the real or the imaginary part.
};
uniform Digit digits[DIGITS];
uniform FftView target;
uniform samplerBuffer oldData;
uniform uint firstOffset;
uniform float scale;

layout(location = 0) out vec2 scalars;

void main() {
    uint offset = firstOffset + fragmentIndex();
    uint rest = offset;
    uvec4 at = uvec4(0u);
    uint part = 0u;
    bool inGap = false;
    for (int i = 0; i < DIGITS; ++i) {
        uint digit = rest / digits[i].stride;
        rest -= digit * digits[i].stride;
        inGap = inGap || digit >= digits[i].extent;
        at += digit * digits[i].axis;
        part += digits[i].axis == uvec4(0u) ? digit * digits[i].stride : 0u;
    }
    if (inGap || rest != 0u) {
        scalars = texelFetch(oldData, min(int(offset), textureSize(oldData) - 1)).xy;
        return;
    }
    uvec4 unshift = uvec4(target.extent.xyz - target.shift.xyz, 0u);
    vec2 value = scale * resultAt(fftRotate(at, unshift, target.extent));
    scalars = part == target.re ? value : value.yx;
}
