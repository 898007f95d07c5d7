// The results of the last pass: output k of its butterfly i is texel i of layer k.

#include "fragment/texels.glsl"
#include "view.glsl"

uniform sampler2DArray results;
uniform uvec4 resultAxis;    // 1 at the axis that the pass ran along, 0 elsewhere.
uniform uvec4 resultStrides; // Between its butterflies.
uniform uint resultRadix;
uniform uint resultDone;

// The texel's index and its layer.
uvec2 locateResult(uvec4 at) {
    uint point = fftDot(at, resultAxis);
    uint block = point / resultDone;
    uint outer = block / resultRadix;
    uint butterfly = point - (block - outer) * resultDone;
    return uvec2(fftDot(at + (butterfly - point) * resultAxis, resultStrides),
                 block - outer * resultRadix);
}

vec2 readResult(uvec2 place) {
    return texelFetch(results, ivec3(texelOf(place.x), place.y), 0).xy;
}
