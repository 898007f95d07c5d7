#include "app/measure/signal/tone_fit.h"

#include "app/measure/signal/fitting.h"

#include <Eigen/Cholesky>

#include <numbers>

namespace phasor {
namespace {

/// Weights of cos(k step t) and sin(k step t) for k from 0, where t is 0 in the record's middle.
/// About the middle, cosines and sines are orthogonal, so each set is solved for alone.
struct HarmonicWeights {
    Eigen::VectorXd cosines;
    Eigen::VectorXd sines;
    double explained = 0;
};

/// Calls `body(n, k, exp(i k step t))` for every sample n and harmonic k.
template <class Body>
void forEachHarmonicTerm(std::size_t count, double step, int harmonics, const Body& body) {
    std::complex<double> phasor = std::polar(1.0, -step * static_cast<double>(count - 1) / 2);
    const std::complex<double> turn = std::polar(1.0, step);
    for (std::size_t n = 0; n < count; ++n, phasor *= turn) {
        std::complex<double> term = 1;
        for (int k = 0; k <= harmonics; ++k, term *= phasor)
            body(n, k, term);
    }
}

/// Whether each harmonic, from 0 on, folds to where a constant, an earlier one or its own mirror
/// image cannot be told from it.
std::vector<bool> hiddenHarmonics(double cyclesPerSample, int harmonics, double count) {
    const auto isWhole = [&](int multiple) {
        return std::abs(std::remainder(multiple * cyclesPerSample, 1)) * count < 0.7;
    };
    std::vector<bool> hidden(harmonics + 1);
    for (int k = 2; k <= harmonics; ++k)
        for (int j = 0; j <= k; ++j)
            hidden[k] = hidden[k] || (!hidden[j] && (isWhole(k + j) || (j < k && isWhole(k - j))));
    return hidden;
}

HarmonicWeights weightsAt(const std::vector<double>& values, double step,
                          const std::vector<bool>& hidden) {
    const int harmonics = static_cast<int>(hidden.size()) - 1;
    Eigen::VectorXd withCosines = Eigen::VectorXd::Zero(harmonics + 1);
    Eigen::VectorXd withSines = withCosines;
    forEachHarmonicTerm(values.size(), step, harmonics,
                        [&](std::size_t n, int k, std::complex<double> term) {
                            withCosines[k] += values[n] * term.real();
                            withSines[k] += values[n] * term.imag();
                        });
    const auto count = static_cast<double>(values.size());
    const auto cosineSum = [&](int k) {
        const double half = k * step / 2;
        return std::abs(std::sin(half)) < 1e-12 ? count * std::cos(count * half) / std::cos(half)
                                                : std::sin(count * half) / std::sin(half);
    };
    const auto solve = [&](double sign, Eigen::VectorXd projections) -> Eigen::VectorXd {
        Eigen::MatrixXd gram(harmonics + 1, harmonics + 1);
        for (int j = 0; j <= harmonics; ++j)
            for (int k = 0; k <= harmonics; ++k)
                gram(j, k) = (cosineSum(j - k) + sign * cosineSum(j + k)) / 2;
        gram(0, 0) = count; // there is no sine of frequency zero
        for (int k = 0; k <= harmonics; ++k)
            if (hidden[k]) {
                gram.row(k).setZero();
                gram.col(k).setZero();
                gram(k, k) = count;
                projections[k] = 0;
            }
        return gram.ldlt().solve(projections);
    };
    HarmonicWeights weights{solve(1, withCosines), solve(-1, withSines)};
    weights.explained = weights.cosines.dot(withCosines) + weights.sines.dot(withSines);
    return weights;
}

} // namespace

HarmonicFit fitHarmonics(const Trace& trace, Stretch stretch, double guess, int harmonics,
                         const Progress& progress) {
    const auto count = static_cast<double>(stretch.size());
    const double reach = 1 / (3 * count);
    const auto value = [&](std::size_t i) { return trace.at(stretch.begin + i); };
    const double mean = meanOver(trace, stretch);
    std::vector<double> values(stretch.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = value(i) - mean;

    HarmonicFit fit;
    fit.cyclesPerSample = maximise(guess - reach, guess + reach, [&](double frequency) {
        progress.checkCancelled();
        return weightsAt(values, 2 * std::numbers::pi * frequency,
                         hiddenHarmonics(frequency, harmonics, count))
            .explained;
    });
    const double step = 2 * std::numbers::pi * fit.cyclesPerSample;
    const std::vector<bool> hidden = hiddenHarmonics(fit.cyclesPerSample, harmonics, count);
    const HarmonicWeights weights = weightsAt(values, step, hidden);
    for (int k = 1; k <= harmonics; ++k)
        if (!hidden[k])
            fit.powers.push_back((std::pow(weights.cosines[k], 2) + std::pow(weights.sines[k], 2)) /
                                 2);
    forEachHarmonicTerm(
        values.size(), step, harmonics, [&](std::size_t n, int k, std::complex<double> term) {
            values[n] -= weights.cosines[k] * term.real() + weights.sines[k] * term.imag();
        });
    const double freedom = std::max(1.0, count - 2 * static_cast<double>(fit.powers.size()) - 2);
    for (const double left : values)
        fit.noise += left * left / freedom;
    fit.residual.assign(values.begin(), values.end());
    return fit;
}

} // namespace phasor
