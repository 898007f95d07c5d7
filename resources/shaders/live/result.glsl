// A picture of the filtered image, or of what was removed. result_picture.cpp is its twin.

#include "live/kernel.glsl"

uniform samplerBuffer original; // red, green, blue and opacity of each pixel of the picture
uniform samplerBuffer effect;   // how much of the change each pixel takes
uniform samplerBuffer filtered0, filtered1, filtered2;
uniform int planeCount;
uniform vec3 reads[3];  // each plane as a sum of channels
uniform vec3 writes[3]; // how a change in each plane reaches the channels
uniform vec3 offsets;   // to add to the planes
uniform ivec2 size;     // of the image within the planes
uniform ivec2 address;  // the first sample's index, and the distance between rows
uniform ivec4 area;     // left, top, width and reduction
uniform vec2 range;
uniform float gamma;
uniform int showRemoved;

vec3 planesAt(int index) {
    return vec3(fetch(filtered0, index), planeCount > 1 ? fetch(filtered1, index) : 0.0,
                planeCount > 2 ? fetch(filtered2, index) : 0.0);
}

// A tent twice as wide as the reduction, which lets through little moire.
vec3 reduced(ivec2 pixel, int factor) {
    ivec2 first = pixel * factor - factor / 2;
    ivec2 last = pixel * factor + factor - 1 + factor / 2;
    vec2 centre = (vec2(pixel) + 0.5) * float(factor) - 0.5;
    vec3 sum = vec3(0.0);
    for (int y = first.y; y <= last.y; ++y) {
        int row = address.x + clamp(y, 0, size.y - 1) * address.y;
        vec3 rowSum = vec3(0.0);
        for (int x = first.x; x <= last.x; ++x)
            rowSum += (float(factor) - abs(float(x) - centre.x)) *
                      planesAt(row + clamp(x, 0, size.x - 1));
        sum += (float(factor) - abs(float(y) - centre.y)) * rowSum;
    }
    float weight = float(factor * factor);
    return sum / (weight * weight);
}

uint evaluate(int index) {
    vec4 source = fetchFour(original, index);
    vec3 change = vec3(0.0);
    if (planeCount > 0) {
        vec3 planes = reduced(area.xy + ivec2(index % area.z, index / area.z), area.w) + offsets;
        for (int plane = 0; plane < planeCount; ++plane)
            change += writes[plane] * (planes[plane] - dot(reads[plane], source.rgb));
        change *= fetch(effect, index);
    }
    vec3 shown = showRemoved != 0 ? -change : source.rgb + change;
    shown = (shown - range.x) / (range.y - range.x);
    if (gamma != 1.0)
        shown = pow(max(shown, 0.0), vec3(1.0 / gamma));
    return packColour(vec4(shown, source.a));
}
