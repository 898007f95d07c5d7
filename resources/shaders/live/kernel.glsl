// The frame of every kernel: it calls `uint evaluate(int index)` once for each output value.

uniform int firstIndex;
uniform int endIndex;

uint evaluate(int index);

#if __VERSION__ >= 430

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 0) writeonly buffer Output { uint outputWords[]; };

void main() {
    int index = firstIndex + int(gl_GlobalInvocationID.x);
    if (index < endIndex)
        outputWords[index] = evaluate(index);
}

#else

uniform int rowLength;
out vec4 bytes;

void main() {
    int index = firstIndex + int(gl_FragCoord.y) * rowLength + int(gl_FragCoord.x);
    uint value = index < endIndex ? evaluate(index) : 0u;
    bytes = vec4(uvec4(value) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

#endif

float fetch(samplerBuffer floats, int index) {
    return texelFetch(floats, index).r;
}

vec2 fetchPair(samplerBuffer floats, int index) {
    return texelFetch(floats, index).rg;
}

vec4 fetchFour(samplerBuffer floats, int index) {
    return texelFetch(floats, index);
}

// Red, green, blue and alpha bytes, in that order in memory.
uint packColour(vec4 colour) {
    uvec4 whole = uvec4(clamp(colour, 0.0, 1.0) * 255.0 + 0.5);
    return whole.r | whole.g << 8 | whole.b << 16 | whole.a << 24;
}
