#include "app/measure/signal/spectrum.h"

#include "app/data/limits.h"
#include "app/data/plane.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/frame_batch.h"

namespace phasor {
namespace {

/// Whether tapering segments that start every `hop` samples would weigh the bursts and blows of a
/// stretch at under half, or over twice, their share of its power.
bool taperMisweighsTransient(const Trace& trace, Stretch stretch, const std::vector<double>& taper,
                             std::size_t hop) {
    constexpr std::size_t shortestBlock = 4;
    constexpr double leastShare = 0.15;
    const std::size_t segment = taper.size();
    const std::size_t blocks = stretch.size() / std::max(segment / 32, shortestBlock);
    if (blocks < 8)
        return false;

    // About each block's own mean, so that a drift is no transient.
    const auto edgeOf = [&](std::size_t block) { return stretch.size() * block / blocks; };
    std::vector<double> variances(blocks);
    for (std::size_t b = 0; b < blocks; ++b)
        variances[b] =
            varianceOver(trace, {stretch.begin + edgeOf(b), stretch.begin + edgeOf(b + 1)});
    // A steady signal's blocks stay under 3 times their median, give or take what chance adds.
    const double steady = medianOf(variances) * (3 + 40 / static_cast<double>(edgeOf(1)));

    double all = 0;
    double allWeight = 0;
    double excess = 0;
    double weighedExcess = 0;
    for (std::size_t b = 0; b < blocks; ++b) {
        const std::size_t middle = (edgeOf(b) + edgeOf(b + 1)) / 2;
        double weight = 0;
        for (std::size_t s = middle < segment ? 0 : (middle - segment) / hop + 1;
             s * hop <= std::min(middle, stretch.size() - segment); ++s)
            weight += std::pow(taper[middle - s * hop], 2);
        const double own = variances[b] > steady ? variances[b] : 0;
        all += variances[b];
        allWeight += weight;
        excess += own;
        weighedExcess += own * weight;
    }
    const double fair = excess * allWeight / static_cast<double>(blocks);
    return excess > leastShare * all && (weighedExcess < fair / 2 || weighedExcess > 2 * fair);
}

/// Keeps silence finite on the decibel scale, at -400 dB.
constexpr double faintestAmplitude = 1e-20;

double scaled(double magnitude, double sides, double noiseBandwidth, SpectrumScale scale) {
    switch (scale) {
    case SpectrumScale::Amplitude:
        return sides * magnitude;
    case SpectrumScale::Decibel:
        return 20 * std::log10(std::max(sides * magnitude, faintestAmplitude));
    case SpectrumScale::DecibelRms:
        return 20 * std::log10(std::max(std::sqrt(sides) * magnitude, faintestAmplitude));
    case SpectrumScale::Rms:
        return std::sqrt(sides) * magnitude;
    case SpectrumScale::Power:
        return sides * magnitude * magnitude;
    case SpectrumScale::RootDensity:
        return std::sqrt(sides / noiseBandwidth) * magnitude;
    case SpectrumScale::Density:
        break;
    }
    return sides * magnitude * magnitude / noiseBandwidth;
}

/// Detrends and tapers one segment into `frame`, and returns the mean that it took out.
std::complex<double> prepareSegment(const Trace& trace, std::size_t begin,
                                    const std::vector<double>& taper, Detrend detrend,
                                    std::span<float> frame) {
    const std::size_t count = taper.size();
    const int parts = trace.parts();
    double means[2] = {};
    for (int part = 0; part < parts; ++part) {
        const auto value = [&](std::size_t i) { return trace.at(begin + i, part); };
        const Baseline trend = detrend == Detrend::None
                                   ? Baseline()
                                   : fitTrend(count, detrend == Detrend::Linear, value);
        for (std::size_t i = 0; i < count; ++i)
            frame[i * parts + part] = static_cast<float>((value(i) - trend.at(i)) * taper[i]);
        means[part] = (trend.at(0) + trend.at(count - 1)) / 2;
    }
    return {means[0], means[1]};
}

void checkMeasurable(const SpectrumOptions& options, Stretch stretch) {
    if (!(options.overlap >= 0 && options.overlap < 1))
        throw UsageError("the overlap must be at least 0 and below 1");
    if (options.padding < 1)
        throw UsageError("the padding factor must be at least 1");
    if (stretch.size() == 0)
        throw Error("there are no samples to measure");
}

/// Fills in the magnitudes, the bins and the removed mean.
void averageSegments(const Trace& trace, std::size_t begin, std::size_t hop,
                     const std::vector<double>& taper, Spectrum& spectrum, Job& job) {
    const std::size_t length = spectrum.paddedLength();
    FrameBatch batch(length, trace.parts(), FrameBatch::countFor(length, spectrum.segments));
    std::vector<double> power(batch.binCount());
    std::vector<std::complex<double>> means(batch.count());
    const auto segments = static_cast<double>(spectrum.segments);
    for (std::size_t first = 0; first < spectrum.segments; first += batch.count()) {
        job.report(static_cast<double>(first) / segments);
        const std::size_t count = std::min(batch.count(), spectrum.segments - first);
        parallelForEach(count, 1 + 65536 / length, [&](std::size_t i) {
            means[i] = prepareSegment(trace, begin + (first + i) * hop, taper,
                                      spectrum.options.detrend, batch.samples(i));
        });
        batch.forward(job);
        for (std::size_t i = 0; i < count; ++i) {
            spectrum.removedMean += means[i] / segments;
            const auto bins = batch.bins(i);
            for (std::size_t k = 0; k < bins.size(); ++k)
                power[k] = spectrum.options.maxHold
                               ? std::max(power[k], segments * powerOf(bins[k]))
                               : power[k] + powerOf(bins[k]);
        }
    }
    spectrum.magnitudes.resize(power.size());
    arrayOf(spectrum.magnitudes) = (arrayOf(power) / segments).sqrt().cast<float>();
    if (spectrum.segments == 1)
        spectrum.bins.assign(batch.bins().begin(), batch.bins().end());
}

} // namespace

double Spectrum::frequency(std::size_t bin) const {
    return (static_cast<double>(bin) - static_cast<double>(zeroBin())) * rate /
           static_cast<double>(paddedLength());
}

std::size_t Spectrum::nearestBin(double frequency) const {
    const double bin = std::round(frequency / spacing()) + static_cast<double>(zeroBin());
    return static_cast<std::size_t>(std::clamp(bin, 0.0, static_cast<double>(size() - 1)));
}

double Spectrum::value(std::size_t bin, SpectrumScale scale) const {
    return scaled(magnitudes[bin], hasMirror(bin) ? 2 : 1, noiseBandwidth, scale);
}

double Spectrum::toneValue(double amplitude, SpectrumScale scale) const {
    const double sides = isComplex ? 1 : 2;
    return scaled(amplitude / sides, sides, noiseBandwidth, scale);
}

Spectrum measureSpectrum(const Trace& trace, double rate, const SpectrumOptions& options, Job& job,
                         Stretch stretch) {
    stretch = stretch.within(trace.size());
    checkMeasurable(options, stretch);
    Spectrum spectrum{.options = options, .rate = rate, .isComplex = trace.parts() == 2};
    const std::size_t segment =
        options.segment == 0 ? stretch.size() : std::min(options.segment, stretch.size());
    spectrum.options.segment = segment;
    constexpr double bytesPerPoint = 26; // the taper, the frame, its bins twice, and their sums
    checkFreeMemory(bytesPerPoint * static_cast<double>(segment) * options.padding * trace.parts());

    // The slack keeps 0.29 of 100 samples from rounding down to 28.
    const auto shared =
        static_cast<std::size_t>(options.overlap * static_cast<double>(segment) + 1e-9);
    const std::size_t hop = segment - std::min(shared, segment - 1);
    spectrum.segments = (stretch.size() - segment) / hop + 1;
    std::vector<double> taper = options.window.unitSumSamples(segment);
    if (options.automaticWindow && taperMisweighsTransient(trace, stretch, taper, hop)) {
        spectrum.options.window = {Window::Type::Rect};
        taper = spectrum.options.window.unitSumSamples(segment);
    }
    spectrum.noiseBandwidth = rate * arrayOf(taper).square().sum();
    averageSegments(trace, stretch.begin, hop, taper, spectrum, job);
    return spectrum;
}

Spectrum withBothSides(const Spectrum& half) {
    Spectrum whole = half;
    if (half.isComplex)
        return whole;
    whole.isComplex = true;
    whole.magnitudes.resize(half.paddedLength());
    whole.bins.resize(half.bins.empty() ? 0 : half.paddedLength());
    const std::size_t zero = whole.zeroBin();
    for (std::size_t k = 0; k < whole.size(); ++k) {
        const std::size_t from = k < zero ? zero - k : k - zero;
        whole.magnitudes[k] = half.magnitudes[from];
        if (!half.bins.empty())
            whole.bins[k] = k < zero ? std::conj(half.bins[from]) : half.bins[from];
    }
    return whole;
}

} // namespace phasor
