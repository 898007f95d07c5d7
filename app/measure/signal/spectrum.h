#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"
#include "app/measure/spectrum_options.h"

#include <complex>

namespace phasor {

struct SignalPeak {
    double frequency = 0; ///< in the native unit, between bins
    double amplitude = 0; ///< a cosine of amplitude 20 reads 20
    int channel = 0;
    bool isSteady = false; ///< one tone that lasts, and not a resonance or a burst
    double falseAlarm =
        NAN; ///< for samples at their own times: the chance that noise makes such a peak
};

/// The measured spectrum of one trace: one-sided for a real one, centred for a complex one.
/// Frequencies are in the signal's native unit.
struct Spectrum {
    /// |X| over the window's sum, RMS-averaged over the segments. Nothing is doubled here.
    std::vector<float> magnitudes;
    /// X over the window's sum; empty when segments were averaged.
    std::vector<std::complex<float>> bins;

    SpectrumOptions options; ///< as used: `segment` is the length of one transform before padding
    double rate = 1;
    bool isComplex = false;
    std::size_t segments = 1;
    double noiseBandwidth = 0;
    std::complex<double> removedMean;

    std::optional<std::vector<SignalPeak>> peaks; ///< where they are not to be read off the bins
    SettingsRecord method;                        ///< what was done beyond the options
    double falseAlarmLevel = 0; ///< the amplitude that white noise reaches in one spectrum of 100
    double envelopeLow = 0;     ///< with the next, the band that an envelope is of
    double envelopeHigh = 0;

    std::size_t size() const { return magnitudes.size(); }
    std::size_t paddedLength() const { return options.segment * options.padding; }
    std::size_t zeroBin() const { return isComplex ? paddedLength() / 2 : 0; }
    double spacing() const { return rate / static_cast<double>(paddedLength()); }
    /// What the segment's length can tell apart; padding does not improve it.
    double resolution() const { return rate / static_cast<double>(options.segment); }
    double frequency(std::size_t bin) const;
    std::size_t nearestBin(double frequency) const;

    /// Whether a bin stands for its negative frequency too, as all but DC and Nyquist do.
    bool hasMirror(std::size_t bin) const {
        return !isComplex && bin != 0 && 2 * bin != paddedLength();
    }
    double value(std::size_t bin, SpectrumScale scale) const;
    /// In radians, for a cosine that starts with the stretch. Needs `bins`.
    double phase(std::size_t bin) const { return std::arg(bins[bin]); }
    /// How a tone of `amplitude` reads on a scale.
    double toneValue(double amplitude, SpectrumScale scale) const;
};

/// As SciPy's periodogram, or its welch where `options.segment` is set.
Spectrum measureSpectrum(const Trace& trace, double rate, const SpectrumOptions& options, Job& job,
                         Stretch stretch = {});

/// With the negative frequencies that a real signal's spectrum leaves out.
Spectrum withBothSides(const Spectrum& half);

} // namespace phasor
