#include "app/measure/signal/spectrogram.h"

#include "app/measure/signal/fitting.h"
#include "app/measure/signal/short_time.h"

#include <bit>

namespace phasor {
namespace {

/// Gives the view about as many independent cells across as up.
std::size_t suitedFrameLength(const SpectrogramView& view, std::size_t samples) {
    const double span = view.lastSample - view.firstSample;
    const double band = view.logarithmic ? view.high / 4 : view.high - view.low;
    const double balanced = std::min(std::sqrt(span / band), 1.5 * view.rows / band);
    const double longest = std::clamp(static_cast<double>(samples) / 2, 16.0, 32768.0);
    return std::bit_ceil(static_cast<std::size_t>(std::clamp(balanced, 16.0, longest)));
}

/// The bins under each row; at least the nearest one.
std::vector<Stretch> rowBins(const SpectrogramView& view, int parts) {
    const auto length = static_cast<double>(view.frameLength);
    const auto zero = static_cast<double>(FrameBatch::zeroBin(view.frameLength, parts));
    const auto last = static_cast<double>(FrameBatch::binCount(view.frameLength, parts) - 1);
    const auto binAt = [&](int edge) {
        const double share = 1 - static_cast<double>(edge) / view.rows;
        const double frequency = view.logarithmic ? view.low * std::pow(view.high / view.low, share)
                                                  : view.low + (view.high - view.low) * share;
        return static_cast<std::size_t>(std::clamp(frequency * length + zero + 0.5, 0.0, last + 1));
    };
    std::vector<Stretch> rows(view.rows);
    for (int row = 0; row < view.rows; ++row) {
        const std::size_t begin = std::min(binAt(row + 1), static_cast<std::size_t>(last));
        rows[row] = {begin, std::max(begin + 1, binAt(row))};
    }
    return rows;
}

/// A constant under a Hann window shows in bins 0 and 1 only, in fixed proportion. Bin 0 then
/// repeats bin 1, as it would otherwise be a black line. Complex signals keep their DC, which is
/// the middle of their band.
void removeMean(std::span<FrameBatch::Bin> bins) {
    bins[1] += bins[0] / 2.0F;
    bins[0] = bins[1];
}

void findRange(Spectrogram& spectrogram) {
    spectrogram.highest = *std::ranges::max_element(spectrogram.levels);
    spectrogram.floor = sampledQuantile(spectrogram.levels, 0.1);
}

} // namespace

std::optional<float> Spectrogram::levelAt(double sample, double cyclesPerSample) const {
    const double across = (sample - view.firstSample) / (view.lastSample - view.firstSample);
    const double down = view.logarithmic
                            ? std::log(view.high / cyclesPerSample) / std::log(view.high / view.low)
                            : (view.high - cyclesPerSample) / (view.high - view.low);
    if (!(across >= 0 && across < 1 && down >= 0 && down < 1))
        return std::nullopt;
    return at(static_cast<int>(across * view.columns), static_cast<int>(down * view.rows));
}

Spectrogram measureSpectrogram(const Trace& trace, SpectrogramView view, Job& job) {
    if (view.frameLength == 0)
        view.frameLength = suitedFrameLength(view, trace.size());
    const auto length = static_cast<double>(view.frameLength);
    const double columnWidth = (view.lastSample - view.firstSample) / view.columns;
    const auto perColumn =
        static_cast<std::size_t>(std::max(1.0, std::ceil(2 * columnWidth / length)));
    const double hop = columnWidth / static_cast<double>(perColumn);
    const std::size_t frames = perColumn * view.columns;
    const std::vector<Stretch> rows = rowBins(view, trace.parts());
    const double toAmplitude = (trace.parts() == 1 ? 4 : 2) / length;

    Spectrogram spectrogram{view, std::vector<float>(rows.size() * view.columns)};
    const FrameReader reader(trace, view.frameLength);
    FrameBatch batch(view.frameLength, trace.parts(),
                     FrameBatch::countFor(view.frameLength, frames));
    std::vector<double> strongest(batch.binCount());
    const auto finishColumn = [&](std::size_t column) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double power = *std::max_element(strongest.data() + rows[row].begin,
                                                   strongest.data() + rows[row].end);
            spectrogram.levels[row * view.columns + column] =
                static_cast<float>(10 * std::log10(power * toAmplitude * toAmplitude + 1e-40));
        }
        std::ranges::fill(strongest, 0.0);
    };
    for (std::size_t first = 0; first < frames; first += batch.count()) {
        job.report(static_cast<double>(first) / static_cast<double>(frames));
        const std::size_t count = std::min(batch.count(), frames - first);
        const auto centre = [&](std::size_t i) {
            return std::lround(view.firstSample + (static_cast<double>(first + i) + 0.5) * hop);
        };
        reader.transform(batch, count, centre, job);
        for (std::size_t i = 0; i < count; ++i) {
            const auto bins = batch.bins(i);
            if (trace.parts() == 1)
                removeMean(bins);
            for (std::size_t k = rows.back().begin; k < rows.front().end; ++k)
                strongest[k] = std::max(strongest[k], powerOf(bins[k]));
            if ((first + i + 1) % perColumn == 0)
                finishColumn((first + i) / perColumn);
        }
    }
    findRange(spectrogram);
    return spectrogram;
}

} // namespace phasor
