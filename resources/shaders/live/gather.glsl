// The magnitudes of chosen bins of the first slice.

#include "live/kernel.glsl"
#include "live/magnitude.glsl"

uniform samplerBuffer bins; // column, row

uint evaluate(int index) {
    ivec2 bin = ivec2(fetchPair(bins, index));
    int row = bin.x / counts.w * counts.z * counts.y + bin.y;
    return floatBitsToUint(magnitudeAt(row * counts.w + bin.x % counts.w));
}
