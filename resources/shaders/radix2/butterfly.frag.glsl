// One stage of Cooley-Tukey: joins transforms of span / 2 points into transforms of `span` points.
// The table says where a point's two inputs lie, and the weight of the second.

#include "radix2/array.glsl"

uniform sampler2D table;
uniform int span;

void main() {
    vec4 entry = texelFetch(table, texelOf(uint(span + (position() & (span - 1)))), 0);
    result = neighbour(int(entry.x)) + fftMul(entry.zw, neighbour(int(entry.y)));
}
