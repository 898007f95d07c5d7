// What the passes of app/steps/denoise/method.h share. Each runs as a compute or a fragment shader.
//
// A texture of blocks holds 64 numbers for each, in 4 x 4 slabs of one texel a block. A compute
// shader makes all 16 texels of a block, and a fragment shader one. Either way, neighbouring threads
// read the same weights at the same time.

uniform ivec2 extent; // of the target, in blocks or in pixels
uniform ivec2 slab;   // the size of one

// Texels near the edges are made from clamped reads. They never reach the result.
vec4 fetch(sampler2D blocks, ivec2 block, int part) {
    return texelFetch(blocks, clamp(block, ivec2(0), slab - 1) + slab * ivec2(part & 3, part >> 2), 0);
}

float pixelOf(sampler2D plane, ivec2 at) {
    return texelFetch(plane, clamp(at, ivec2(0), textureSize(plane, 0) - 1), 0).x;
}

#if COMPUTE && BLOCKS
const int parts = 16;
#else
const int parts = 1;
#endif

vec4 made[parts];

// Fills `made`, from part `first` on.
void make(ivec2 at, int first);

#if COMPUTE
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) writeonly uniform image2D target;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, extent)))
        return;
    make(at, 0);
    for (int part = 0; part < parts; ++part)
        imageStore(target, at + slab * ivec2(part & 3, part >> 2), made[part]);
}
#else
out vec4 result;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 place = BLOCKS != 0 ? at / slab : ivec2(0);
    if (at.x >= (BLOCKS != 0 ? 4 : 1) * extent.x)
        discard;
    make(at - place * slab, place.x + 4 * place.y);
    result = made[0];
}
#endif
