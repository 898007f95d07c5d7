#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

#include <complex>

namespace phasor {

/// A frequency response from 0 to Nyquist: the cross-spectrum over the input's power (H1).
struct Response {
    std::size_t length = 0; ///< of the transform
    std::size_t frames = 1;
    std::vector<std::complex<double>> gains;
    std::vector<double> coherence;
    std::vector<double> inputPower; ///< to any scale
};

/// For each blow, the stretch from just before it to the next. None unless the trace is quiet but
/// for short pulses.
std::vector<Stretch> findBlows(const Trace& input, Stretch stretch);

/// Joins each blow that comes soon, while the output still rings, to the one before.
std::vector<Stretch> joinedWhileRinging(const std::vector<Stretch>& blows, const Trace& output);

/// With no taper, and the input taken as zero after each blow. Frames are cut or padded to
/// `length`. One blow's coherence is the share of its power that noise does not explain.
Response responseToBlows(const Trace& input, const Trace& output, std::span<const Stretch> blows,
                         std::size_t length, Job& job);

/// From Hann segments that overlap by three quarters.
Response responseToNoise(const Trace& input, const Trace& output, Stretch stretch,
                         std::size_t segment, Job& job);

/// The ratio of two untapered transforms.
Response responseOfWhole(const Trace& input, const Trace& output, Stretch stretch, Job& job);

} // namespace phasor
