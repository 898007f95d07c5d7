#pragma once

#include "app/measure/window.h"

#include <array>
#include <complex>
#include <numbers>

namespace phasor {

/// Finds a wave between bins by fitting the window's own transform to three bins along one axis.
class LobeFit {
public:
    struct Result {
        double offset = 0; ///< bins
        double gain = 1;   ///< what the middle bin holds of the wave
    };

    /// `padded` is the length of the transform.
    LobeFit(const Window& window, int length, int padded) {
        if (length < 4)
            return;
        const std::vector<double> samples = window.unitSumSamples(length);
        for (int step = 0; step <= 2 * perBin; ++step) {
            const auto turn = std::polar(1.0, -2 * std::numbers::pi * step / perBin / padded);
            std::complex<double> sum;
            for (int n = length - 1; n >= 0; --n)
                sum = sum * turn + samples[n];
            m_lobe.push_back(sum);
        }
    }

    Result operator()(const std::array<std::complex<double>, 3>& bins) const {
        if (m_lobe.empty())
            return {};
        int best = 0;
        for (int step = 1 - perBin; step < perBin; ++step)
            if (score(bins, step) > score(bins, best))
                best = step;
        const double before = score(bins, best - 1);
        const double after = score(bins, best + 1);
        const double bend = before - 2 * score(bins, best) + after;
        const double part = bend < 0 ? std::clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
        const double gain = std::lerp(
            std::abs(lobe(best)), std::abs(lobe(part < 0 ? best - 1 : best + 1)), std::abs(part));
        // A wave is within half a bin of its highest bin, where no window has lost half.
        return {(best + part) / perBin, std::max(gain, 0.5)};
    }

private:
    static constexpr int perBin = 32;

    std::complex<double> lobe(int step) const {
        return step < 0 ? std::conj(m_lobe[-step]) : m_lobe[step];
    }

    /// The energy that a wave `step` away from the middle bin explains.
    double score(const std::array<std::complex<double>, 3>& bins, int step) const {
        std::complex<double> product;
        double energy = 0;
        for (int i = 0; i < 3; ++i) {
            const auto expected = lobe((i - 1) * perBin - step);
            product += bins[i] * std::conj(expected);
            energy += std::norm(expected);
        }
        return std::norm(product) / energy;
    }

    std::vector<std::complex<double>> m_lobe;
};

} // namespace phasor
