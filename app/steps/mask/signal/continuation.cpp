#include "app/steps/mask/signal/continuation.h"

#include "app/measure/signal/fitting.h"
#include "app/measure/signal/signal_peaks.h"

#include <Eigen/Core>

#include <numbers>

namespace phasor {
namespace {

constexpr std::size_t toneSamples = std::size_t{1} << 18;
constexpr Eigen::Index predictorSamples = 8192;
constexpr Eigen::Index highestPredictorOrder = 256;
constexpr Eigen::Index longestPrediction = 32768;

/// The real part of amplitude * exp(i * step * n), where n is 0 at the first predicted sample.
struct SteadyTone {
    std::complex<double> amplitude;
    double step = 0;

    template <class T>
    void addTo(std::span<T> values, double firstIndex, double sign) const {
        std::complex<double> phasor = sign * amplitude * std::polar(1.0, step * firstIndex);
        const std::complex<double> turn = std::polar(1.0, step);
        for (T& value : values) {
            value += static_cast<T>(phasor.real());
            phasor *= turn;
        }
    }
};

/// The tone's amplitude and phase over the last samples, as many as `taper` has weights.
SteadyTone demodulate(std::span<const double> tail, const std::vector<double>& taper, double step) {
    const auto count = static_cast<double>(taper.size());
    const std::span<const double> recent = tail.last(taper.size());
    std::complex<double> phasor = std::polar(1.0, step * count);
    const std::complex<double> turn = std::polar(1.0, -step);
    std::complex<double> sum;
    for (std::size_t i = 0; i < recent.size(); ++i) {
        sum += taper[i] * recent[i] * phasor;
        phasor *= turn;
    }
    return {sum * (4 / count), step}; // Hann's mean is a half, and so is a cosine's share
}

/// Takes out of `tail` the tones whose strength at its end is about what it is all along.
std::vector<SteadyTone> extractTones(std::span<double> tail, Job& job) {
    const std::size_t recent = tail.size() / 4;
    constexpr double fewestCycles = 4;
    if (recent < 4 * fewestCycles)
        return {};
    const Channel channel{.samples = {tail.begin(), tail.end()}};
    Job quiet(job.device, {.isCancelled = job.isCancelled});
    const Spectrum spectrum =
        measureSpectrum(Trace(channel), 1, {.detrend = Detrend::Linear}, quiet);
    const std::vector<double> taper = Window().samples(recent);
    const std::span<double> used =
        tail.last(std::min(tail.size(), std::max<std::size_t>(recent, predictorSamples)));
    std::vector<SteadyTone> tones;
    for (const SignalPeak& peak : peaksOf(spectrum, 24)) {
        const double clearance = std::min(peak.frequency, 0.5 - peak.frequency);
        if (clearance * static_cast<double>(recent) < fewestCycles)
            continue;
        const SteadyTone tone = demodulate(tail, taper, 2 * std::numbers::pi * peak.frequency);
        const double ratio = std::abs(tone.amplitude) / peak.amplitude;
        if (ratio > 0.67 && ratio < 1.5) {
            tone.addTo(used, -static_cast<double>(used.size()), -1);
            tones.push_back(tone);
        }
    }
    return tones;
}

/// Adds the linear prediction of `tail` to `out`.
void addPrediction(std::span<const double> tail, std::span<float> out) {
    const Eigen::Index count = std::min<Eigen::Index>(predictorSamples, std::ssize(tail));
    Eigen::VectorXd values = Eigen::Map<const Eigen::VectorXd>(tail.last(count).data(), count);
    const double mean = values.mean();
    values.array() -= mean;
    for (float& value : out)
        value += static_cast<float>(mean);

    const Eigen::VectorXd weights = burgPredictor(values, highestPredictorOrder);
    const Eigen::Index order = weights.size();
    const Eigen::Index steps = std::min<Eigen::Index>(longestPrediction, std::ssize(out));
    const double size = values.cwiseAbs().maxCoeff();
    Eigen::VectorXd series(order + steps);
    series.head(order) = values.tail(order);
    for (Eigen::Index i = 0; order > 0 && i < steps; ++i) {
        const double next = weights.dot(series.segment(i, order));
        // The clamp holds a predictor that rounding has made unstable.
        series[order + i] =
            std::abs(next) < 1e-30 * size ? 0 : std::clamp(next, -8 * size, 8 * size);
        const double late = std::max(0.0, 2.0 * static_cast<double>(i) / longestPrediction - 1);
        out[i] += static_cast<float>(series[order + i] * (1 - late * late * (3 - 2 * late)));
    }
}

} // namespace

std::vector<float> continueSignal(std::span<const float> samples, const Baseline& trend,
                                  SignalEnd end, std::size_t count, Job& job) {
    std::vector<double> tail(std::min(samples.size(), toneSamples));
    for (std::size_t i = 0; i < tail.size(); ++i) {
        const std::size_t index =
            end == SignalEnd::Last ? samples.size() - tail.size() + i : tail.size() - 1 - i;
        tail[i] = samples[index] - trend.at(index);
    }
    std::vector<float> predicted(count);
    for (const SteadyTone& tone : extractTones(tail, job)) {
        job.checkCancelled();
        tone.addTo(std::span(predicted), 0, 1);
    }
    addPrediction(tail, predicted);
    return predicted;
}

} // namespace phasor
