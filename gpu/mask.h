#pragma once

#include "gpu/gain.h"
#include "gpu/masked_inverse.h"

#include <optional>
#include <variant>
#include <vector>

// Masks for the spectra of real images and volumes. Frequencies are in cycles per pixel, with y
// along the rows' order, and angles in radians from +x towards +y. Every shape has a mirror partner
// through the origin. Only a PassBand varies along z.

namespace phasor::gpu {

/// Rejects what lies outside a ring, or a spherical shell. Half gets through at each edge. With two
/// edges, the gain is the low-pass's at |f² - low high| / (f (high - low)) of its cut-off.
struct PassBand {
    enum class Curve { Ideal, Gaussian, Butterworth };

    std::optional<double> low;
    std::optional<double> high;
    Curve curve = Curve::Butterworth;
    int order = 4;
    bool operator==(const PassBand&) const = default;
};

/// Rejects a fan of directions, above the frequency `from`.
struct Fan {
    double angle = 0;
    double halfOpening = 0;
    double from = 0;
    bool operator==(const Fan&) const = default;
};

/// Rejects a strip through the origin, above the frequency `from`.
struct Strip {
    double angle = 0;
    double halfWidth = 0;
    double from = 0;
    bool operator==(const Strip&) const = default;
};

/// Rejects a disc. One beyond the highest frequency folds back, as an alias does.
struct Notch {
    double fx = 0;
    double fy = 0;
    double radius = 0;
    /// Lowers magnitudes to those around the notch, not to zero.
    bool toSurround = false;
    bool operator==(const Notch&) const = default;
};

/// Rejects, or restores, what lies within `radius` of a line segment.
struct Segment {
    double fx0 = 0;
    double fy0 = 0;
    double fx1 = 0;
    double fy1 = 0;
    double radius = 0;
    bool erases = false;
    bool operator==(const Segment&) const = default;
};

struct MaskLayer {
    std::variant<PassBand, Fan, Strip, std::vector<Notch>, std::vector<Segment>> shape;
    /// At distance d, a shape of half-width r rejects 2^-((d/r)^(2/softness)): a Gaussian at 1 and
    /// a hard edge at 0. A PassBand has its own curve.
    double softness = 1;
    double strength = 1;
    bool inverted = false; ///< Keeps what the shape rejects, and the reverse.
    bool operator==(const MaskLayer&) const = default;
};

/// The gains of the layers multiply.
using Mask = std::vector<MaskLayer>;

/// How many pixels lie between neighbouring samples.
struct Spacing {
    double inPlane = 1;
    double slices = 1;
    bool operator==(const Spacing&) const = default;
};

/// Whether the gain depends on the data, as it does with Notch::toSurround.
bool readsSpectrum(const Mask& mask);

/// The mask's gains on the host, for real data of `shape`: {height, width} or {depth, height,
/// width}. Having no spectrum to read, it takes every notch down to zero.
GainFunction gainFunction(const Mask& mask, const Shape& shape, const Spacing& spacing = {});

/// The same for planes on the cpu engine, whose spectra it reads for as long as it is used.
GainFunction gainFunction(const Mask& mask, const MaskedInverse& planes,
                          const Spacing& spacing = {});

/// Evaluates the mask on the engine of `planes` and inverts them under it. `gain` is working
/// memory: pass an empty Buffer at first, and the same one from then on.
void applyMask(Device& device, const Mask& mask, MaskedInverse& planes, Buffer& gain,
               const Spacing& spacing = {});

} // namespace phasor::gpu
