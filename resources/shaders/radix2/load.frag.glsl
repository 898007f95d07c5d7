// Copies the input into a texture as complex numbers. A half spectrum gets its missing half, the
// conjugate of the mirror image.

#include "fragment/source.glsl"
#include "radix2/array.glsl"

uniform bool mirrors;

void main() {
    uint index = fragmentIndex();
    uvec2 size = uvec2(1u) << bits;
    uvec2 point = uvec2(index, index >> bits.x) & (size - 1u);
    uint item = min(index >> (bits.x + bits.y), source.extent.w - 1u);
    if (mirrors && 2u * point.x > size.x)
        result = fftConj(readSource(uvec4((size - point) & (size - 1u), 0u, item)));
    else
        result = readSource(uvec4(point, 0u, item));
}
