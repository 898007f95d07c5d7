#include "app/steps/mask/image/levels.h"

#include "app/data/progress.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace phasor {
namespace {

/// Rows that are summed in single precision before the sums move to double.
constexpr std::size_t rowsPerSum = 128;

double originOf(const Image& image, int page) {
    if (!outgrowsFloats(image.type))
        return 0;
    std::vector<float> row(static_cast<std::size_t>(image.width) * image.channels);
    for (int y = 0; y < image.height; ++y) {
        readPixels(image, page, 0, y, image.width, 0, row.data());
        for (int x = 0; x < image.width; ++x)
            if (isFiniteSample(row[static_cast<std::size_t>(x) * image.channels]))
                return image.value(x, y, 0, page);
    }
    return 0;
}

/// Figures for each position in a row, which keeps the loops free of reductions.
struct ColumnTotals {
    explicit ColumnTotals(std::size_t length)
        : sums(length), missing(length), lows(length, INFINITY), highs(length, -INFINITY) {}

    void add(float* row, bool mayMiss) {
        const std::size_t length = sums.size();
        if (mayMiss)
            for (std::size_t i = 0; i < length; ++i)
                if (!isFiniteSample(row[i])) {
                    missing[i] += 1;
                    row[i] = NAN;
                }
        for (std::size_t i = 0; i < length; ++i) {
            const float value = row[i];
            sums[i] += isFiniteSample(value) ? value : 0;
            lows[i] = value < lows[i] ? value : lows[i];
            highs[i] = value > highs[i] ? value : highs[i];
        }
    }

    std::vector<float> sums, missing, lows, highs;
};

} // namespace

void readPixels(const Image& image, int page, int x, int y, int count, double origin, float* out) {
    const std::size_t length = static_cast<std::size_t>(count) * image.channels;
    const std::size_t first = (static_cast<std::size_t>(y) * image.width + x) * image.channels;
    withSampleType(image.type, [&]<class T>(T) {
        const T* in = image.samples<T>(page).data() + first;
        if (origin == 0)
            std::transform(in, in + length, out, [](T v) { return static_cast<float>(v); });
        else
            std::transform(in, in + length, out,
                           [origin](T v) { return static_cast<float>(v - origin); });
    });
    image.markHoles(page, x, y, count, out);
}

Levels measureLevels(const Image& image, Pages pages) {
    Levels levels{.origin = originOf(image, pages.first), .lowest = INFINITY, .highest = -INFINITY};
    const std::size_t channels = image.channels;
    const std::size_t length = image.width * channels;
    std::array<double, 4> sums{};
    std::array<double, 4> missing{};
    std::mutex mutex;
    const auto measureRows = [&](std::size_t begin, std::size_t end) {
        ColumnTotals totals(length);
        std::vector<float> row(length);
        for (std::size_t line = begin; line < end; ++line) {
            readPixels(image, pages[static_cast<int>(line / image.height)], 0,
                       static_cast<int>(line % image.height), image.width, levels.origin,
                       row.data());
            totals.add(row.data(), image.mayHaveHoles());
        }
        const std::lock_guard lock(mutex);
        for (std::size_t channel = 0; channel < channels; ++channel)
            for (std::size_t i = channel; i < length; i += channels) {
                sums[channel] += totals.sums[i];
                missing[channel] += totals.missing[i];
                if (static_cast<int>(channel) < image.colourChannels()) {
                    levels.lowest = std::min(levels.lowest, totals.lows[i]);
                    levels.highest = std::max(levels.highest, totals.highs[i]);
                }
            }
    };
    const std::size_t lines = static_cast<std::size_t>(image.height) * pages.count;
    parallelFor(lines, 1 + (1 << 20) / length, [&](std::size_t begin, std::size_t end) {
        for (; begin < end; begin += rowsPerSum)
            measureRows(begin, std::min(end, begin + rowsPerSum));
    });

    const auto pixels = static_cast<double>(lines * image.width);
    for (int channel = 0; channel < image.channels; ++channel) {
        levels.means[channel] =
            static_cast<float>(sums[channel] / std::max(1.0, pixels - missing[channel]));
        if (channel < image.colourChannels())
            levels.missing += static_cast<std::size_t>(missing[channel]);
    }
    if (levels.lowest > levels.highest)
        levels.lowest = levels.highest = 0;
    return levels;
}

} // namespace phasor
