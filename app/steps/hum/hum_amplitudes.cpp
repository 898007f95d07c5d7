#include "app/steps/hum/hum_amplitudes.h"

#include "app/data/quantile.h"

#include "app/steps/hum/hum_smoothing.h"

#include <numbers>

namespace phasor {
namespace {

constexpr Eigen::Index steadyReach = 75; ///< frames to either side: 3 s of the mains

struct Steady {
    Eigen::ArrayXcd values;
    Eigen::ArrayXd clarity; ///< their power over the variance that noise gives them
};

Eigen::ArrayXd runningMedian(const Eigen::ArrayXd& values, Eigen::Index reach) {
    std::vector<double> sorted;
    Eigen::ArrayXd medians(values.size());
    for (Eigen::Index i = -reach; i < values.size(); ++i) {
        if (i + reach < values.size())
            sorted.insert(std::ranges::lower_bound(sorted, values[i + reach]), values[i + reach]);
        if (i > reach)
            sorted.erase(std::ranges::lower_bound(sorted, values[i - reach - 1]));
        if (i >= 0)
            medians[i] = sorted[sorted.size() / 2];
    }
    return medians;
}

/// A frame counts the less, the more it differs from the estimate. So a note that passes is
/// ignored, and a hum that is switched on keeps its edge.
Steady steadyPart(const Eigen::ArrayXcd& values, const Eigen::ArrayXd& floor) {
    const Eigen::Index size = values.size();
    Eigen::ArrayXd jumps = Eigen::ArrayXd::Zero(size);
    for (Eigen::Index i = 0; i < size; ++i)
        jumps[i] = std::norm(values[std::max<Eigen::Index>(i - 1, 0)] - 2.0 * values[i] +
                             values[std::min(i + 1, size - 1)]);
    const Eigen::ArrayXf noise = steadied(jumps / 4.5 + floor).cast<float>();
    const Eigen::ArrayXf real = values.real().cast<float>();
    const Eigen::ArrayXf imaginary = values.imag().cast<float>();
    const Eigen::ArrayXf taper =
        (Eigen::ArrayXf::LinSpaced(2 * steadyReach + 1, -steadyReach, steadyReach) *
         (std::numbers::pi_v<float> / (2 * steadyReach + 2)))
            .cos()
            .square();

    Steady steady{Eigen::ArrayXcd(size), Eigen::ArrayXd(size)};
    steady.values.real() = runningMedian(values.real(), steadyReach / 2);
    steady.values.imag() = runningMedian(values.imag(), steadyReach / 2);
    Eigen::Array<float, Eigen::Dynamic, 1, 0, 2 * steadyReach + 1> weights;
    for (Eigen::Index i = 0; i < size; ++i) {
        const Eigen::Index first = std::max<Eigen::Index>(i - steadyReach, 0);
        const Eigen::Index count = std::min(i + steadyReach + 1, size) - first;
        const auto own = taper.segment(first - i + steadyReach, count);
        std::complex<float> mean(steady.values[i]);
        for (int round = 0; round < 3; ++round) {
            weights = own / ((real.segment(first, count) - mean.real()).square() +
                             (imaginary.segment(first, count) - mean.imag()).square() +
                             noise.segment(first, count));
            mean = std::complex((weights * real.segment(first, count)).sum(),
                                (weights * imaginary.segment(first, count)).sum()) /
                   weights.sum();
        }
        steady.values[i] = mean;
        steady.clarity[i] =
            std::norm(steady.values[i]) * std::pow(weights.sum(), 2.0) / (weights * own).sum();
    }
    return steady;
}

/// A recorder with no anti-alias filter folds harmonics back. One that lands on a lower harmonic,
/// or on its own mirror image, would be taken twice.
bool hasOwnFrequency(int harmonic, double cyclesPerSample) {
    const auto placeOf = [&](int k) {
        return std::abs(std::remainder(k * cyclesPerSample, 1.0)) / cyclesPerSample;
    };
    if (0.5 / cyclesPerSample - placeOf(harmonic) < 0.005)
        return false;
    for (int lower = 1; harmonic * cyclesPerSample > 0.5 && lower < harmonic; ++lower)
        if (placeOf(harmonic) < 1.5 || std::abs(placeOf(harmonic) - placeOf(lower)) < 0.02)
            return false;
    return true;
}

double quantileAt(const Eigen::ArrayXd& values, const std::vector<Eigen::Index>& frames,
                  double share) {
    const Eigen::ArrayXd some = values(frames);
    return quantileOf(std::vector(some.begin(), some.end()), share);
}

/// Bridges the frames in which a harmonic is far stronger than usual beside the leading one, as
/// under a held note.
void bridgeSwells(Eigen::ArrayXcd& values, const Eigen::ArrayXd& most) {
    Eigen::Index last = -1;
    for (Eigen::Index i = 0; i <= values.size(); ++i) {
        if (i < values.size() && std::abs(values[i]) > most[i])
            continue;
        const std::complex<double> to = i < values.size() ? values[i]
                                        : last >= 0       ? values[last]
                                                          : 0;
        const std::complex<double> from = last >= 0 ? values[last] : to;
        for (Eigen::Index j = last + 1; j < i; ++j) {
            values[j] = from + (to - from) *
                                   (static_cast<double>(j - last) / static_cast<double>(i - last));
            values[j] *= std::min(1.0, most[j] / std::max(std::abs(values[j]), 1e-30));
        }
        last = i;
    }
}

} // namespace

Eigen::ArrayXXcf humAmplitudes(const Harmonics& measured, double cyclesPerSample,
                               const Progress& progress) {
    constexpr Eigen::Index leaders = 8;
    const Eigen::Index frames = measured.values.rows();
    const Eigen::Index count = measured.values.cols();
    const auto valuesOf = [&](Eigen::Index k) -> Eigen::ArrayXcd {
        return measured.values.col(k).cast<std::complex<double>>();
    };
    const auto steadyOf = [&](Eigen::Index k) {
        return steadyPart(valuesOf(k), measured.floor.col(k).cast<double>());
    };

    // The clearest low harmonic says when there is hum, and how it swells.
    std::vector<Steady> low(std::clamp<Eigen::Index>(
        static_cast<Eigen::Index>(0.495 / cyclesPerSample), 1, std::min(count, leaders)));
    parallelForEach(low.size(), 1,
                    [&](std::size_t k) { low[k] = steadyOf(static_cast<Eigen::Index>(k)); });
    const Eigen::ArrayXd lead =
        std::ranges::max_element(low, {},
                                 [](const Steady& one) { return one.clarity.log1p().mean(); })
            ->values.abs()
            .max(1e-30);
    const double full = quantileOf(std::vector(lead.begin(), lead.end()), 0.9);
    std::vector<Eigen::Index> humming;
    for (Eigen::Index i = 0; i < frames; ++i)
        if (lead[i] > 0.3 * full)
            humming.push_back(i);
    double strongest = 0;
    for (const Steady& one : std::span(low).first(std::min<std::size_t>(low.size(), 5)))
        strongest = std::max(strongest, quantileAt(one.values.abs(), humming, 0.5));

    Eigen::ArrayXXcf amplitudes = Eigen::ArrayXXcf::Zero(frames, count);
    parallelForEach(count, 1, [&](std::size_t harmonic) {
        progress.checkCancelled();
        const auto k = static_cast<Eigen::Index>(harmonic);
        if (!hasOwnFrequency(static_cast<int>(k) + 1, cyclesPerSample))
            return;
        const Steady steady = k < std::ssize(low) ? low[k] : steadyOf(k);
        // A strong line that is high, or folded, is more likely the signal.
        const double most =
            static_cast<double>(k + 1) * cyclesPerSample > 0.5 ? 0.1 * strongest : 3 * strongest;
        if (quantileAt(steady.clarity, humming, 0.5) < (frames < 2 * steadyReach ? 6 : 3) ||
            quantileAt(steady.values.abs(), humming, 0.5) > most)
            return;
        Eigen::ArrayXcd hum = steady.values * (1 - 1.5 / steady.clarity.max(1e-9)).max(0);
        bridgeSwells(hum, 2.5 * quantileAt(steady.values.abs() / lead, humming, 0.25) * lead);
        // Where hum dwarfs all else, what is left beside it is its own flutter.
        if (const Eigen::ArrayXcd rest = valuesOf(k) - hum;
            hum.abs2().sum() > 30 * rest.abs2().sum())
            hum += underTriangle(rest, 12) /
                   underTriangle<Eigen::ArrayXd>(Eigen::ArrayXd::Ones(frames), 12);
        amplitudes.col(k) = hum.cast<std::complex<float>>();
    });
    return amplitudes;
}

} // namespace phasor
