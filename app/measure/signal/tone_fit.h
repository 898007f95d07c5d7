#pragma once

#include "app/data/progress.h"
#include "app/measure/signal/spectrum.h"
#include "app/measure/signal/trace.h"

namespace phasor {

struct Tone {
    double frequency = 0; ///< in the native unit
    double amplitude = 0;
    bool isSteady = false; ///< whether the bins' phases show one tone that lasts
};

/// Finds the tone behind a peak by fitting the window's own line shape to the bins around it, so
/// that every window reads true between bins.
class ToneFit {
public:
    /// `spectrum` must outlive the fit.
    explicit ToneFit(const Spectrum& spectrum);

    Tone at(std::size_t bin) const;

    /// The most that a tone shows at `bins` unpadded bins from itself, as a share of its peak.
    double leakage(double bins) const;

private:
    using Complex = std::complex<double>;
    struct Fit {
        double explained = 0; ///< the share of the bins' power that the tone accounts for
        double magnitude = 0;
    };

    Complex kernel(double offset) const;
    Complex response(double offset) const;
    double positionOf(std::size_t bin) const;
    Fit fitBins(const std::vector<std::size_t>& bins, double position) const;
    Fit fitMagnitudes(const std::vector<std::size_t>& bins, double position) const;

    const Spectrum& m_spectrum;
    double m_length;
    std::vector<std::pair<int, double>> m_terms; ///< the window's Fourier series, with a mean of 1
    std::vector<double> m_leakage;               ///< by whole bins
};

struct HarmonicFit {
    double cyclesPerSample = 0;
    std::vector<double> powers;  ///< mean squares, the fundamental's first
    std::vector<float> residual; ///< what the fit leaves
    double noise = 0;            ///< the variance of the noise behind that
};

/// Fits a constant and up to `harmonics` harmonics to a real trace by least squares, at the best
/// frequency within a third of a bin of `guess`, which is in cycles per sample. Those past
/// Nyquist fold back, and are left out where they land on another.
HarmonicFit fitHarmonics(const Trace& trace, Stretch stretch, double guess, int harmonics,
                         const Progress& progress);

} // namespace phasor
