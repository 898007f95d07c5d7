#include "app/steps/hum/hum_phase.h"

#include "app/data/quantile.h"
#include "app/steps/hum/hum_smoothing.h"

namespace phasor {
namespace {

/// Whittaker's smoother, which weighs closeness to `values` against `stiffness` times the squared
/// second differences. Returns it with -2 ln of how likely the values are under that stiffness.
std::pair<Eigen::ArrayXd, double> smoothed(const Eigen::ArrayXd& values,
                                           const Eigen::ArrayXd& weights, double stiffness) {
    const Eigen::Index size = values.size();
    const auto bendsOf = [&](const Eigen::ArrayXd& all) -> Eigen::ArrayXd {
        return all.head(size - 2) - 2 * all.segment(1, size - 2) + all.tail(size - 2);
    };
    // The matrix has five diagonals. It is solved for the change, which is small.
    Eigen::ArrayX3d bands = Eigen::ArrayX3d::Zero(size + 2, 3);
    Eigen::ArrayXd change = Eigen::ArrayXd::Zero(size + 2);
    const Eigen::ArrayXd bends = bendsOf(values);
    constexpr double stencil[] = {1, -2, 1};
    for (int a = 0; a < 3; ++a) {
        change.segment(a, size - 2) -= stiffness * stencil[a] * bends;
        for (int b = a; b < 3; ++b)
            bands.col(b - a).segment(a, size - 2) += stiffness * stencil[a] * stencil[b];
    }
    bands.col(0).head(size) += weights;
    for (Eigen::Index i = 0; i < size; ++i)
        for (int a = 1; a < 3; ++a) {
            const double share = bands(i, a) / bands(i, 0);
            for (int b = a; b < 3; ++b)
                bands(i + a, b - a) -= share * bands(i, b);
            change[i + a] -= share * change[i];
        }
    for (Eigen::Index i = size - 1; i >= 0; --i)
        change[i] =
            (change[i] - bands(i, 1) * change[i + 1] - bands(i, 2) * change[i + 2]) / bands(i, 0);
    const Eigen::ArrayXd result = values + change.head(size);
    return {result, (weights * change.head(size).square()).sum() +
                        stiffness * bendsOf(result).square().sum() +
                        bands.col(0).head(size).log().sum() -
                        static_cast<double>(size - 2) * std::log(stiffness)};
}

Eigen::ArrayXd likeliestSmoothing(const Eigen::ArrayXd& values, const Eigen::ArrayXd& weights) {
    std::pair<Eigen::ArrayXd, double> best{values, INFINITY};
    for (int frames = 1; frames <= 256; frames *= 2)
        if (auto tried = smoothed(values, weights, weights.mean() * std::pow(frames, 4));
            tried.second < best.second)
            best = std::move(tried);
    return best.first;
}

/// `measured` was taken along `base`.
Eigen::ArrayXd corrected(const Harmonics& measured, const Eigen::ArrayXd& base,
                         const Eigen::ArrayXd& track, Eigen::Index harmonics, Eigen::Index reach) {
    const Eigen::ArrayXcd turn =
        (base - track).unaryExpr([](double angle) { return std::polar(1.0, angle); });
    Eigen::ArrayXcd turned = turn;
    Eigen::ArrayXd information = Eigen::ArrayXd::Zero(track.size());
    Eigen::ArrayXd pull = information;
    // An error in the frequency turns the amplitudes themselves, where the frames cannot show it.
    const Eigen::Index steps = track.size() - 1;
    Eigen::ArrayXd turning = Eigen::ArrayXd::Zero(steps);
    Eigen::ArrayXd turningWeight = Eigen::ArrayXd::Constant(steps, 10);
    for (Eigen::Index k = 0; k < std::min(harmonics, measured.values.cols()); ++k, turned *= turn) {
        const Eigen::ArrayXcd values = measured.values.col(k).cast<std::complex<double>>() * turned;
        const SlowAmplitude slow(values, measured.floor.col(k).cast<double>(), reach);
        const Eigen::ArrayXcd sure =
            slow.mean * (1 - 3 * slow.variance / slow.mean.abs2().max(1e-30)).max(0);
        const auto order = static_cast<double>(k + 1);
        information += 1.5 * order * order * slow.weights * sure.abs2();
        pull += 1.5 * order * slow.weights * (values * sure.conjugate()).imag();
        turning += order * (sure.tail(steps) * sure.head(steps).conjugate()).imag() /
                   slow.variance.head(steps);
        turningWeight += order * order * (sure.tail(steps).abs2() + sure.head(steps).abs2()) / 2 /
                         slow.variance.head(steps);
    }
    // Where the sound fades to nothing, the phase is so sure that the rest would count for nought.
    information = information.min(
        1e4 + 30 * quantileOf(std::vector(information.begin(), information.end()), 0.75));
    information += 1e-4 * information.mean() + 1e-12;
    Eigen::ArrayXd drift = Eigen::ArrayXd::Zero(track.size());
    for (Eigen::Index i = 0; i < steps; ++i)
        drift[i + 1] = drift[i] + turning[i] / turningWeight[i];
    return likeliestSmoothing(track + drift + pull / information, information);
}

} // namespace

SlowAmplitude::SlowAmplitude(const Eigen::ArrayXcd& values, const Eigen::ArrayXd& floor,
                             Eigen::Index reach)
    : weights(steadied(values.abs2() + floor).inverse()) {
    for (int round = 0; round < 3; ++round) {
        const Eigen::ArrayXd sums = underTriangle(weights, reach).max(weights);
        mean = underTriangle<Eigen::ArrayXcd>(values * weights, reach) / sums;
        variance = 0.7 / sums;
        weights = steadied((values - mean).abs2() + floor).inverse();
    }
}

Eigen::ArrayXd refinedTrack(const HumFrames& frames, Eigen::ArrayXd track, int harmonics,
                            Job& job) {
    struct Stage {
        int harmonics;
        Eigen::Index reach; ///< of the amplitudes, in frames
    };
    const std::vector<Stage> looks[] = {{{3, 12}, {6, 26}, {6, 50}, {12, 50}},
                                        {{12, 50}, {30, 50}, {60, 100}}};
    if (track.size() < 4)
        return track;
    for (const std::vector<Stage>& stages : looks) {
        const Eigen::ArrayXd base = track;
        const Harmonics measured =
            frames.measure(base, std::min(harmonics, stages.back().harmonics), job);
        for (const Stage stage : stages)
            for (int round = 0; round < (stage.harmonics > 12 ? 1 : 2); ++round) {
                job.checkCancelled();
                track = corrected(measured, base, track, stage.harmonics, stage.reach);
            }
    }
    return track;
}

} // namespace phasor
