#pragma once

#include "app/measure/machines/response.h"

namespace phasor {

/// A resonance: near it the response is residue / (i bin - pole).
struct Mode {
    std::complex<double> pole; ///< in bins
    std::complex<double> residue;

    double bin() const { return std::abs(pole); }
    /// As a share of critical damping.
    double damping() const { return -pole.real() / std::abs(pole); }
    /// Between its half-power points, in bins.
    double width() const { return -2 * pole.real(); }
    std::complex<double> at(double place) const {
        return residue / (std::complex(0.0, place) - pole);
    }
};

/// Those that stand out of the noise, the lowest first. Each is fitted with the others taken away.
std::vector<Mode> findModes(const Response& response, const Progress& progress);

} // namespace phasor
