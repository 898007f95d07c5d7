// Everything in a compute pass but its stages, which are written for each length. The FFT_ constants
// are the fields of gpu/plan/pass.h. All that happens on the way in or out is fused here, so a pass
// reads and writes each value once.

#include "complex.glsl"
#include "view.glsl"

layout(local_size_x = FFT_THREADS) in;

// Interleaved buffers are declared as pairs, which halves the memory instructions. Their views then
// count pairs.
#if FFT_SOURCE_PAIRS
#define FFT_SOURCE_TYPE cplx
#define FFT_FETCH(data, offset) data[offset]
#else
#define FFT_SOURCE_TYPE real
#define FFT_FETCH(data, offset) \
    cplx(data[offset + fftFrom.re], fftFrom.isComplex ? data[offset + fftFrom.im] : real(0))
#endif
#if FFT_TARGET_PAIRS
#define FFT_TARGET_TYPE cplx
#else
#define FFT_TARGET_TYPE real
#endif

layout(std430, binding = 0) FFT_ALIASING readonly buffer FftSource { FFT_SOURCE_TYPE fftSource[]; };
layout(std430, binding = 1) FFT_ALIASING writeonly buffer FftTarget { FFT_TARGET_TYPE fftTarget[]; };
layout(std430, binding = 2) restrict readonly buffer FftTables { cplx fftTable[]; };
#if FFT_GAIN_BUFFER
layout(std430, binding = 3) restrict readonly buffer FftFactor { float fftFactor[]; };
#elif FFT_COMPLEX_FACTOR
layout(std430, binding = 3) restrict readonly buffer FftFactor { FFT_SOURCE_TYPE fftFactor[]; };
#endif

// The batch is no constant, so that one program serves any number of items.
uniform uint fftItems;
uniform uint fftFirstGroup;

const FftView fftFrom = FFT_SOURCE_VIEW;
const FftView fftTo = FFT_TARGET_VIEW;

// One axis of a view may be cut into panels.
struct FftPanels {
    bool alongY;
    uint width;
    uint stride; // 0 for none
};

uint fftPanelledOffset(FftView view, FftPanels panels, uvec4 at) {
    if (panels.stride == 0u)
        return fftOffset(view, at);
    uint panel = (panels.alongY ? at.y : at.x) / panels.width;
    at.xy -= panel * panels.width * uvec2(!panels.alongY, panels.alongY);
    return panel * panels.stride + fftOffset(view, at);
}

// Mostly real parts go through it, then imaginary ones: half the memory lets more groups
// share a core.
shared FFT_SHARED_TYPE fftShared[FFT_SHARED];

// One of the transforms of this pass.
struct FftLine {
    uvec4 at;
    uint first;    // Its first input along the axis.
    uint phase;    // Its place in the transforms that earlier passes finished.
    uint firstOut; // Its first output.
    bool exists;   // The last group may have lines to spare. They load, but do not store.
};

FftLine fftLine(uint inGroup) {
    uint group = fftFirstGroup + gl_WorkGroupID.x;
    const uvec3 counts = FFT_LINE_COUNTS;
    uint index = group * uint(FFT_LINES) + inGroup;
    uint row = index / uint(FFT_PADDED_COLUMNS);
    uvec4 at = uvec4(index % uint(FFT_PADDED_COLUMNS), row % counts.y, row / counts.y % counts.z,
                     row / (counts.y * counts.z));
    FftLine line;
    line.exists = at.x < counts.x && at.w < fftItems;
    line.at = uvec4(min(at.x, counts.x - 1u), at.yz, min(at.w, fftItems - 1u));
    line.first = counts[FFT_AXIS] == 1u ? 0u : line.at[FFT_AXIS];
    line.phase = line.first % uint(FFT_DONE);
    line.firstOut = (line.first - line.phase) * uint(FFT_RADIX) + line.phase;
    return line;
}

// The twiddle between passes. A long table is kept as two short ones.
cplx fftPassRoot(uint power) {
#if FFT_FINE_ROOTS
    return fftMul(fftTable[uint(FFT_COARSE_TABLE) + power / uint(FFT_FINE_ROOTS)],
                  fftTable[uint(FFT_FINE_TABLE) + power % uint(FFT_FINE_ROOTS)]);
#else
    return fftTable[uint(FFT_COARSE_TABLE) + power];
#endif
}

cplx fftRead(uvec4 at, uint n) {
    at[FFT_AXIS] = n;
    uint offset = fftPanelledOffset(fftFrom, FFT_SOURCE_PANELS, at);
    cplx value = FFT_FETCH(fftSource, offset);
#if FFT_GAIN_BUFFER
    value *= fftFactor[offset];
#elif FFT_GAIN_SHADER
    value *= gain(ivec3(at.xyz));
#elif FFT_COMPLEX_FACTOR
    value = fftMul(value, FFT_FETCH(fftFactor, offset));
#endif
    return value;
}

// Point n of the axis. `turn` is exp(-pi i n / length), where a half spectrum is unfolded.
cplx fftElement(uvec4 at, uint n, cplx turn) {
    const uint count = uint(FFT_LENGTH);
#if FFT_MIRROR
    bool stored = 2u * n <= count;
    cplx value = fftRead(at, stored ? n : count - n);
    return cplx(value.x, n == 0u || 2u * n == count ? real(0) : stored ? value.y : -value.y);
#elif FFT_UNFOLD
    cplx a = fftRead(at, n);
    cplx b = fftConj(fftRead(at, FFT_SHARES_DC_COLUMN == 1 && n == 0u ? 0u : count - n));
    if (n == 0u) {
        b = cplx(FFT_SHARES_DC_COLUMN == 1 ? a.y : b.x, 0);
        a.y = real(0);
    }
    return a + b - fftQuarter(fftMul(a - b, fftConj(turn)));
#else
    return fftRead(at, n);
#endif
}

// Input i of a line.
cplx fftLoad(FftLine line, uint i, cplx turn) {
    uint n = line.first + i * uint(FFT_PERIOD / FFT_RADIX);
#if FFT_CHIRP_INPUT
    if (n >= uint(FFT_LENGTH))
        return cplx(0);
#endif
    cplx value = fftElement(line.at, n, turn);
#if FFT_CONJUGATE_INPUT
    value = fftConj(value);
#endif
#if FFT_CHIRP_INPUT
    value = fftMul(value, fftTable[uint(FFT_CHIRP_TABLE) + n]);
#endif
    return value;
}

// Where output i of a line lies along the axis.
uint fftPlace(FftLine line, uint i) {
    return line.firstOut + i * uint(FFT_DONE);
}

// The middle of Bluestein's convolution. The conjugate turns the next transform into an inverse.
cplx fftFilter(cplx value, uint k) {
    return fftConj(fftMul(value, fftTable[uint(FFT_FILTER_TABLE) + k]));
}

// The end of it. Points beyond the length are never stored.
cplx fftDechirp(cplx value, uint k) {
    return fftMul(fftConj(value), fftTable[uint(FFT_CHIRP_TABLE) + min(k, uint(FFT_LENGTH - 1))]);
}

void fftStore(FftLine line, uint k, cplx value) {
    if (FFT_CROPS == 1 && k >= fftTo.extent[FFT_AXIS])
        return;
#if FFT_CONJUGATE_OUTPUT
    value = fftConj(value);
#endif
    value *= FFT_SCALE;
    line.at[FFT_AXIS] = k;
    uint offset = fftPanelledOffset(fftTo, FFT_TARGET_PANELS, line.at);
#if FFT_SHARES_DC_COLUMN && !FFT_UNFOLD
    if (line.at.x == 0u)
        fftTarget[offset].x = value.x;
    else if (line.at.x == fftTo.extent.x)
        fftTarget[offset - fftTo.extent.x].y = value.x;
    else
        fftTarget[offset] = value;
#elif FFT_TARGET_PAIRS
    fftTarget[offset] = value;
#else
    fftTarget[offset + fftTo.re] = value.x;
    if (fftTo.isComplex)
        fftTarget[offset + fftTo.im] = value.y;
#endif
}

// The bin that pairs with bin k when a half spectrum is folded.
uint fftPartner(uint k) {
    return k == 0u || k >= uint(FFT_LENGTH) ? 0u : uint(FFT_LENGTH) - k;
}

// Separates the spectra of the even and odd samples, and joins them into bin k of the real row's.
void fftFold(FftLine line, uint k, cplx value, cplx partner, cplx turn) {
    if (FFT_LENGTH < FFT_PERIOD && k >= uint(FFT_LENGTH))
        return;
    cplx even = value + fftConj(partner);
    cplx odd = fftQuarter(value - fftConj(partner));
    fftStore(line, k, real(0.5) * (even + fftMul(odd, turn)));
    if (k == 0u)
        fftStore(line, uint(FFT_LENGTH), cplx(value.x - value.y, 0));
}
