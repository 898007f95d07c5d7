// Where an element lies in a buffer: the shader's side of gpu/plan/view.h. Coordinates are x, y, z
// and the batch item. Distances count scalars, or whole elements where the view holds pairs.

struct FftView {
    uvec4 extent;
    uvec4 stride;
    uvec4 shift;
    uint re;
    uint im;
    bool isComplex;
};

uint fftDot(uvec4 a, uvec4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// Adds `shift`, wrapping round within `extent`.
uvec4 fftRotate(uvec4 at, uvec4 shift, uvec4 extent) {
    at += shift;
    return at - extent * uvec4(greaterThanEqual(at.xyz, extent.xyz), false);
}

uint fftOffset(FftView view, uvec4 at) {
    if (view.shift != uvec4(0u))
        at = fftRotate(at, view.shift, view.extent);
    return fftDot(at, view.stride);
}
