// Each point moves to the place whose index has its bits in reverse order.

#include "radix2/array.glsl"

uniform sampler2D table;

void main() {
    int n = position();
    result = neighbour(int(texelFetch(table, texelOf(uint(n)), 0).x) - n);
}
