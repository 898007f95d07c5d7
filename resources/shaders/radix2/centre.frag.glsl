// Moves the origin to the middle of the axis, or back: the two halves change places.

#include "radix2/array.glsl"

void main() {
    int middle = (1 << bits[axis]) / 2;
    result = neighbour(position() < middle ? middle : -middle);
}
