// The gain of a mask at each frequency of a grid. gpu/live/mask_host.cpp is its twin.

#include "live/kernel.glsl"
#include "live/magnitude.glsl"

uniform samplerBuffer steps; // MaskStep
uniform samplerBuffer tiles; // where each tile's list starts, then the lists of steps
uniform int tilesPerSide;
uniform ivec3 wraps;
uniform vec3 firsts;
uniform vec3 spacings;

const int BAND = 0, FAN = 1, STRIP = 2, NOTCH = 3, PAINT = 4, ERASE = 5, END_LAYER = 6;

struct Step {
    int kind;
    vec4 values;
    float radius, softness, level;
};

int tileWord(int index) {
    return floatBitsToInt(fetch(tiles, index)) - (1 << 23);
}

Step stepAt(int index) {
    vec4 head = fetchFour(steps, 2 * index);
    vec4 tail = fetchFour(steps, 2 * index + 1);
    return Step(int(head.x), vec4(head.yzw, tail.x), tail.y, tail.z, tail.w);
}

// pow() is undefined at zero and may overflow.
float boundedPower(float base, float exponent) {
    return exp2(clamp(exponent * log2(max(base, 1e-30)), -60.0, 60.0));
}

float edgeProfile(float ratioSquared, float softness) {
    if (softness == 0.0)
        return ratioSquared <= 1.000001 ? 1.0 : 0.0;
    float exponent = softness == 1.0 ? ratioSquared : boundedPower(ratioSquared, 1.0 / softness);
    return exponent < 30.0 ? exp2(-exponent) : 0.0;
}

float lowPassGain(float ratioSquared, float order) {
    if (order <= 0.0)
        return edgeProfile(ratioSquared, order + 1.0);
    return 1.0 / (1.0 + boundedPower(ratioSquared, order));
}

float bandCover(Step band, float radiusSquared) {
    vec2 ratios = radiusSquared * band.values.xy;
    float order = band.values.z;
    if (band.values.w == 0.0) {
        float belowLow = band.values.x > 0.0 ? lowPassGain(ratios.x, order) : 0.0;
        return 1.0 - (band.values.y > 0.0 ? lowPassGain(ratios.y, order) : 1.0 - belowLow);
    }
    // Each hard edge is compared alone, as a narrow band would magnify the rounding.
    if (order < 0.0)
        return ratios.x * 1.000001 >= 1.0 && ratios.y <= 1.000001 ? 0.0 : 1.0;
    float offCentre = radiusSquared - band.radius * band.radius;
    float ratio = offCentre * offCentre * band.values.w / max(radiusSquared, 1e-30);
    return 1.0 - lowPassGain(min(ratio, 1e30), order);
}

float directionCover(Step shape, vec2 f) {
    float along = abs(dot(f, shape.values.xy));
    float across = abs(f.y * shape.values.x - f.x * shape.values.y);
    float ratio = (shape.kind == FAN ? atan(across, max(along, 1e-20)) : across) / shape.radius;
    float from = shape.values.z;
    float spared = edgeProfile(dot(f, f) / (from * from), min(shape.softness, 0.5));
    return edgeProfile(ratio * ratio, shape.softness) * (1.0 - spared);
}

float segmentCover(Step shape, vec2 f) {
    vec2 span = shape.values.zw - shape.values.xy;
    vec2 offset = f - shape.values.xy;
    offset -= span * clamp(dot(offset, span) / max(dot(span, span), 1e-30), 0.0, 1.0);
    return edgeProfile(dot(offset, offset) / (shape.radius * shape.radius), shape.softness);
}

vec3 frequencyAt(int index) {
    int row = index / counts.w;
    int slice = row / counts.y;
    ivec3 bin = ivec3(slice / counts.z * counts.w + index % counts.w, row % counts.y,
                      slice % counts.z);
    return firsts + vec3(bin - counts.xyz * ivec3(greaterThanEqual(bin, wraps))) * spacings;
}

uint evaluate(int index) {
    vec3 f = frequencyAt(index);
    ivec2 tile = ivec2(clamp((f.xy + 0.5) * float(tilesPerSide), 0.0, float(tilesPerSide - 1)));
    int list = tile.y * tilesPerSide + tile.x;
    float gain = 1.0;
    float cover = 0.0;
    for (int entry = tileWord(list), end = tileWord(list + 1); entry < end; ++entry) {
        Step shape = stepAt(tileWord(entry));
        if (shape.kind == END_LAYER) {
            gain *= 1.0 - shape.values.x * (shape.values.y != 0.0 ? 1.0 - cover : cover);
            cover = 0.0;
        } else if (shape.kind == BAND) {
            cover = bandCover(shape, dot(f, f));
        } else if (shape.kind <= STRIP) {
            cover = directionCover(shape, f.xy);
            // The highest frequency has no sign, so it stands for two directions.
            if (any(lessThan(abs(abs(f.xy) - 0.5), vec2(1e-6))))
                cover = max(cover, directionCover(shape, vec2(f.x, -f.y)));
        } else {
            float own = segmentCover(shape, f.xy);
            if (shape.level > 0.0 && own > 0.0)
                own *= 1.0 - shape.level / max(magnitudeAt(index), shape.level);
            cover = shape.kind == NOTCH   ? cover + own - cover * own
                    : shape.kind == PAINT ? max(cover, own)
                                          : min(cover, 1.0 - own);
        }
    }
    return floatBitsToUint(gain);
}
