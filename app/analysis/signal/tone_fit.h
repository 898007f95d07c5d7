#pragma once

#include "app/analysis/signal/spectrum.h"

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

} // namespace phasor
