#include "app/measure/machines/demodulation.h"

#include "app/data/limits.h"
#include "app/data/plane.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/frame_batch.h"
#include "app/measure/signal/spectrum.h"

#include <bit>

namespace phasor {
namespace {

FrameBatch transformOf(const Trace& trace, Stretch stretch, const Window& window, Job& job) {
    FrameBatch batch(stretch.size(), trace.parts());
    const std::vector<double> taper = window.samples(stretch.size());
    for (int part = 0; part < trace.parts(); ++part) {
        // The middle of a complex signal's band is a frequency like any other.
        const double mean = trace.parts() == 1 ? meanOver(trace, stretch) : 0;
        for (std::size_t i = 0; i < stretch.size(); ++i)
            batch.samples()[i * trace.parts() + part] =
                static_cast<float>((trace.at(stretch.begin + i, part) - mean) * taper[i]);
    }
    batch.forward(job);
    return batch;
}

/// Over `length` samples. Where the bins lie makes no difference to it.
Channel magnitudeOf(std::span<const FrameBatch::Bin> bins, std::size_t length, float gain,
                    Job& job) {
    FrameBatch analytic(length, 2);
    std::ranges::transform(bins, analytic.bins().begin(),
                           [&](FrameBatch::Bin bin) { return gain * bin; });
    analytic.inverse(job);
    Channel envelope{.samples = std::vector<float>(length)};
    const auto values = analytic.samples();
    for (std::size_t i = 0; i < length; ++i)
        envelope.samples[i] =
            static_cast<float>(std::sqrt(powerOf({values[2 * i], values[2 * i + 1]})));
    return envelope;
}

/// Kurtosis alone is won by one knock, and lines alone by two tones that beat. A fault has both.
double repeatedBlowsIn(std::span<const FrameBatch::Bin> bins, Job& job) {
    constexpr std::size_t block = 64;
    constexpr double beyondChance = 25; // times the median power
    const std::size_t length = std::bit_ceil(2 * bins.size());
    const Channel envelope = magnitudeOf(bins, length, 1, job);
    const Stretch inner{length / 32, length - length / 32};
    const auto powers = arrayOf(std::span(envelope.samples).subspan(inner.begin, inner.size()))
                            .cast<double>()
                            .square();
    const double excess = powers.square().mean() / std::pow(powers.mean(), 2) - 2;
    if (!(excess > 0))
        return 0;
    // Blows that repeat are there in the middle too.
    const Eigen::Index half = powers.size() / 2;
    if (std::min(powers.segment(half / 2, half / 2).mean(), powers.segment(half, half / 2).mean()) <
        0.02 * powers.mean())
        return 0;
    const Spectrum spectrum = measureSpectrum(Trace(envelope), 1, {}, job, inner);
    double lines = 0;
    for (std::size_t first = 6; first + block < bins.size() * 7 / 8; first += block) {
        const auto some = std::span(spectrum.magnitudes).subspan(first, block);
        const double usual = medianOf(std::vector(some.begin(), some.end()));
        lines +=
            ((arrayOf(some).cast<double>() / usual).square() / beyondChance).max(1).log().sum();
    }
    return lines * std::log1p(excess);
}

} // namespace

Passband pickEnvelopeBand(const Trace& trace, Stretch stretch, Job& job) {
    constexpr std::size_t longestJudged = 1 << 18;
    constexpr std::size_t fewestBins = 256;
    stretch = stretch.within(trace.size());
    stretch.begin += (std::max(stretch.size(), longestJudged) - longestJudged) / 2;
    stretch.end = std::min(stretch.end, stretch.begin + longestJudged);
    Passband best{trace.parts() == 2 ? -0.5 : 0, 0.5};
    FrameBatch batch = transformOf(trace, stretch, {Window::Type::Tukey, 1.0 / 16}, job);
    const std::size_t count = batch.binCount();
    // What a clean signal leaks into an empty band is made of blows too: the record's ends.
    const double faintest = 1e-7 * arrayOf(batch.bins()).cast<std::complex<double>>().abs2().sum();
    double highest = 0;
    for (std::size_t parts = 1; parts <= 32 && count / parts >= fewestBins; parts *= 2)
        for (std::size_t half = 0; half + 1 < 2 * parts; ++half) {
            job.checkCancelled();
            const std::size_t first = (count - 1) * half / (2 * parts);
            const std::size_t width = (count - 1) / parts;
            if (arrayOf(batch.bins().subspan(first, width))
                    .cast<std::complex<double>>()
                    .abs2()
                    .sum() < faintest)
                continue;
            if (const double score = repeatedBlowsIn(batch.bins().subspan(first, width), job);
                score > highest) {
                highest = score;
                best = {batch.cyclesPerSample(first), batch.cyclesPerSample(first + width)};
            }
        }
    return best;
}

Channel envelopeOf(const Trace& trace, Stretch stretch, Passband band, Job& job) {
    stretch = stretch.within(trace.size());
    const auto size = static_cast<double>(stretch.size());
    checkFreeMemory(48 * size);
    FrameBatch batch = transformOf(trace, stretch, {Window::Type::Rect}, job);
    const auto binAt = [&](double bin) {
        return static_cast<std::size_t>(std::clamp(
            bin + static_cast<double>(FrameBatch::zeroBin(stretch.size(), trace.parts())), 0.0,
            static_cast<double>(batch.binCount())));
    };
    const Stretch kept{binAt(std::ceil(band.low * size)), binAt(std::floor(band.high * size) + 1)};
    if (kept.end < kept.begin + 2)
        throw Error("the envelope's band holds none of the signal's frequencies");
    return magnitudeOf(batch.bins().subspan(kept.begin, kept.size()), stretch.size(),
                       trace.parts() == 1 ? 2 : 1, job);
}

} // namespace phasor
