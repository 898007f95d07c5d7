#include "app/measure/signal/prominence.h"

#include "app/data/quantile.h"

namespace phasor {
namespace {

constexpr double falseAlarms = 0.01;    ///< a spectrum
constexpr double lineSurroundings = 48; ///< bins to either side

} // namespace

ProminenceTest::ProminenceTest(const Spectrum& spectrum) : m_spectrum(spectrum) {
    const double width = spectrum.noiseBandwidth / spectrum.resolution();
    m_lobe = width;
    // Segments that overlap by more than their taper makes up for repeat each other.
    const double fresh = std::min(1.0, (1 - spectrum.options.overlap) * width * 1.2);
    m_averages = 1 + static_cast<double>(spectrum.segments - 1) * fresh;
    // The greatest of many powers scatters as the mean of a few does.
    if (spectrum.options.maxHold)
        m_averages = std::min(m_averages, 1 + std::log(m_averages));
}

/// The bins from `from` to `to` unpadded bins away, which are negative on the left.
ProminenceTest::Ground ProminenceTest::sideOf(std::size_t bin, double from, double to,
                                              double share) const {
    constexpr double mostJudged = 200;
    const double padding = m_spectrum.options.padding;
    const auto size = static_cast<std::ptrdiff_t>(m_spectrum.size());
    const double step = std::copysign(std::max(1.0, std::abs(to - from) / mostJudged), to);
    std::vector<float> values;
    for (int i = 0; std::abs(from + i * step) <= std::abs(to); ++i) {
        std::ptrdiff_t k =
            static_cast<std::ptrdiff_t>(bin) + std::lround((from + i * step) * padding);
        if (m_spectrum.isComplex)
            k = (k % size + size) % size;
        if (k >= 0 && k < size && k != static_cast<std::ptrdiff_t>(m_spectrum.zeroBin()))
            values.push_back(m_spectrum.magnitudes[k]);
    }
    const double cells =
        static_cast<double>(values.size()) * std::min(1.0, std::abs(step) / m_lobe);
    return {quantileOf(values, share), cells};
}

/// The higher side counts, so that a slope or a cliff has no peak on its shoulder.
ProminenceTest::Ground ProminenceTest::groundOf(std::size_t bin, double from, double to,
                                                double share) const {
    const double position = m_spectrum.frequency(bin) / m_spectrum.resolution();
    const double outward = position < 0 ? -1 : 1;
    const double place = std::abs(position);
    if (place >= to) {
        const Ground left = sideOf(bin, -from, -to, share);
        const Ground right = sideOf(bin, from, to, share);
        // A few bins by Nyquist say too little to count.
        const bool hasRoom = right.cells >= std::min(3.0, left.cells);
        return {std::max(left.level, hasRoom ? right.level : 0), left.cells + right.cells};
    }
    // Near zero there is little on the inner side, and noise may rise steeply. So the outer side's
    // slope is carried inwards.
    const double reach = from + std::clamp(place, 14.0, to);
    const Ground nearer = sideOf(bin, outward * from, outward * reach, share);
    const Ground farther = sideOf(bin, outward * reach, outward * 5 * reach, share);
    const double nearPlace = place + (from + reach) / 2;
    const double slope =
        farther.cells >= 3 && farther.level > 0
            ? std::log(nearer.level / farther.level) / std::log((place + 3 * reach) / nearPlace)
            : 0;
    const double carried =
        nearer.level * std::pow(nearPlace / std::max(place, 1.0), std::clamp(slope, 0.0, 1.25));
    const Ground inner =
        place > from + 4 ? sideOf(bin, -outward * from, -outward * std::min(place, reach), share)
                         : Ground();
    return {std::max(carried, inner.level), nearer.cells + inner.cells};
}

bool ProminenceTest::exceedsChance(std::size_t bin, Ground ground, double share) const {
    if (ground.cells < 2)
        return false;
    if (!(ground.level > 0))
        return true;
    // The cube root of an average of powers is all but normal (Wilson and Hilferty).
    const double spread = 1 / (3 * std::sqrt(m_averages));
    const double mean = 1 - spread * spread;
    const bool isMedian = share == 0.5;
    const double ratio = std::cbrt(std::pow(m_spectrum.magnitudes[bin] / ground.level, 2));
    const double excess = ratio * (mean - (isMedian ? 0 : 0.6745) * spread) - mean;
    const double doubt = (isMedian ? 1.571 : 1.857) * ratio * ratio / ground.cells;
    const double chance = std::erfc(excess / (spread * std::sqrt(2 * (1 + doubt)))) / 2;

    // Half the false alarms are shared out by octave, as the few low bins are hard to judge.
    const double bins = static_cast<double>(m_spectrum.size()) / m_spectrum.options.padding;
    const double place = std::abs(m_spectrum.frequency(bin)) / m_spectrum.resolution();
    return chance < falseAlarms / 2 * (1 / bins + 1 / ((place + 1) * std::log(bins + 2)));
}

bool ProminenceTest::isLine(std::size_t bin) const {
    // Where harmonics crowd, the median is one of them, and only the valleys show the noise.
    return std::ranges::any_of(std::array{0.5, 0.25}, [&](double share) {
        return exceedsChance(bin, groundOf(bin, m_lobe + 0.5, lineSurroundings, share), share);
    });
}

bool ProminenceTest::topsHump(std::size_t bin) const {
    const std::vector<float>& level = m_spectrum.magnitudes;
    const double place = std::abs(m_spectrum.frequency(bin)) / m_spectrum.resolution();
    const double outward = m_spectrum.frequency(bin) < 0 ? -1 : 1;
    // A hump as wide as its own frequency is a band, whose highest crest means nothing.
    for (double from = 8; place >= 16 && from <= std::max(8.0, place / 4); from *= 2) {
        const auto reach = static_cast<std::size_t>(from) * m_spectrum.options.padding;
        const Stretch hump = Stretch{bin - std::min(bin, reach), bin + reach}.within(level.size());
        if (*std::max_element(level.data() + hump.begin, level.data() + hump.end) > level[bin])
            return false;
        const Ground inner = sideOf(bin, -outward * from, -outward * 2 * from, 0.5);
        const Ground outer = sideOf(bin, outward * from, outward * 2 * from, 0.5);
        if (exceedsChance(
                bin, {std::max(inner.level, outer.level), 2 * std::min(inner.cells, outer.cells)},
                0.5))
            return true;
    }
    return false;
}

double ProminenceTest::falseAlarmOf(std::size_t bin, double magnitude, double mostCells) const {
    const Ground ground = groundOf(bin, m_lobe + 0.5, lineSurroundings, 0.5);
    if (ground.cells < 2)
        return 1;
    if (!(ground.level > 0))
        return 0;
    // Fisher's ratio of two powers. A median is worth half as many cells as a mean.
    const double cells = std::min(ground.cells / 2, mostCells) * m_averages;
    const double ratio = std::pow(magnitude / ground.level, 2) * (m_averages - 0.307);
    const double once = std::pow(1 + std::max(0.0, ratio - m_averages + 1) / cells, -cells);
    // Between the bins there are the more chances, the higher the peak is (Baluev 2008).
    const double tries =
        static_cast<double>(m_spectrum.options.segment) / 2 * std::sqrt(1 + ratio / m_averages);
    return -std::expm1(-tries * once);
}

} // namespace phasor
