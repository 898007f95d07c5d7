// Arrays lie in textures row after row, so no length is bound by a texture's width.

#define real float
#define cplx vec2
#include "complex.glsl"

uniform int rowBits; // A row has 2^rowBits texels.

uint fragmentIndex() {
    return (uint(gl_FragCoord.y) << rowBits) + uint(gl_FragCoord.x);
}

ivec2 texelOf(uint index) {
    return ivec2(index & ((1u << rowBits) - 1u), index >> rowBits);
}
