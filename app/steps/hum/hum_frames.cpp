#include "app/steps/hum/hum_frames.h"

#include "app/measure/signal/fitting.h"
#include "app/measure/signal/frame_batch.h"
#include "app/measure/window.h"

#include <bit>
#include <numbers>

namespace phasor {
namespace {

// A frame's samples are sorted by the hum's phase into a table of two cycles. One transform of that
// gives every harmonic, and the frequencies half-way between, however the hum has wandered.

std::size_t tableLength(Eigen::Index harmonics) {
    return std::bit_ceil(static_cast<std::size_t>(std::max<Eigen::Index>(512, 24 * harmonics)));
}

/// What linear interpolation in the table leaves of a bin.
double interpolationGain(Eigen::Index bin, std::size_t length) {
    const double angle = std::numbers::pi * static_cast<double>(bin) / static_cast<double>(length);
    return std::pow(std::sin(angle) / angle, 2);
}

} // namespace

HumFrames::HumFrames(const Channel& channel, int part, double cyclesPerSample)
    : m_trace(channel), m_part(part), m_frequency(cyclesPerSample),
      m_hop(std::llround(std::min(2 / cyclesPerSample, 1e12))), m_stretch{0, m_trace.size()} {
    const auto runFrom = [&](std::size_t first, int step) {
        std::size_t length = 0;
        while (length < m_stretch.size() &&
               m_trace.at(first + step * length, part) == m_trace.at(first, part))
            ++length;
        return length > m_hop / 2 ? length : 0;
    };
    m_stretch.begin = runFrom(0, 1);
    m_stretch.end -= runFrom(m_stretch.end - 1, -1);
    if (cyclesPerSample >= 0.49 || m_stretch.size() < 2 * m_hop)
        return;
    m_count = static_cast<Eigen::Index>(m_stretch.size() / m_hop - 1);
    double steps = 0;
    for (std::size_t i = m_stretch.begin + 1; i < m_stretch.end; ++i)
        steps += std::abs(m_trace.at(i, part) - m_trace.at(i - 1, part));
    m_unit = steps > 0 ? steps / static_cast<double>(m_stretch.size()) : 1;
}

double HumFrames::placeOf(const Eigen::ArrayXd& track, std::size_t sample) const {
    const double frame = static_cast<double>(sample) / static_cast<double>(m_hop) - 1;
    double phase = track[0];
    if (m_count > 1) {
        const Eigen::Index left =
            std::clamp<Eigen::Index>(static_cast<Eigen::Index>(frame), 0, m_count - 2);
        phase = track[left] + (track[left + 1] - track[left]) * (frame - static_cast<double>(left));
    }
    const double turns =
        (static_cast<double>(sample) * m_frequency + phase / (2 * std::numbers::pi)) / 2;
    return turns - std::floor(turns);
}

Harmonics HumFrames::measure(const Eigen::ArrayXd& track, int harmonics, Job& job) const {
    const std::size_t length = tableLength(harmonics);
    const std::vector<double> taper = Window().unitSumSamples(2 * m_hop);
    const auto along = [&](std::size_t i) {
        return static_cast<double>(i) / static_cast<double>(m_hop) - 1;
    };
    double spread = 0;
    for (std::size_t i = 0; i < taper.size(); ++i)
        spread += taper[i] * along(i) * along(i);
    // So few frames say too little of the noise, so what lies between the harmonics has to.
    const double between = m_count < 12 ? 0.3 : 0.02;

    Harmonics found{Eigen::ArrayXXcf(m_count, harmonics), Eigen::ArrayXXf(m_count, harmonics)};
    FrameBatch batch(length, 1, FrameBatch::countFor(length, m_count));
    for (std::size_t first = 0; first < static_cast<std::size_t>(m_count); first += batch.count()) {
        job.checkCancelled();
        const std::size_t count = std::min(batch.count(), m_count - first);
        parallelForEach(count, 1 + 8192 / m_hop, [&](std::size_t f) {
            const std::size_t begin = (first + f) * m_hop;
            const double base = m_trace.at(m_stretch.begin + begin, m_part);
            const auto value = [&](std::size_t i) {
                return m_trace.at(m_stretch.begin + begin + i, m_part) - base;
            };
            double level = 0;
            double slope = 0;
            for (std::size_t i = 0; i < taper.size(); ++i) {
                level += taper[i] * value(i);
                slope += taper[i] * value(i) * along(i) / spread;
            }
            const std::span<float> table = batch.samples(f);
            std::ranges::fill(table, 0.0F);
            for (std::size_t i = 0; i < taper.size(); ++i) {
                const double place = placeOf(track, begin + i) * static_cast<double>(length);
                const auto left = static_cast<std::size_t>(place);
                const double own = 2 * taper[i] * (value(i) - level - slope * along(i)) / m_unit;
                const double share = own * (place - static_cast<double>(left));
                table[left & (length - 1)] += static_cast<float>(own - share);
                table[(left + 1) & (length - 1)] += static_cast<float>(share);
            }
        });
        batch.forward(job);
        for (Eigen::Index k = 0; k < harmonics; ++k) {
            const Eigen::Index bin = 2 * (k + 1);
            const auto gain = static_cast<float>(interpolationGain(bin, length));
            for (std::size_t f = 0; f < count; ++f) {
                const auto bins = batch.bins(f);
                const auto row = static_cast<Eigen::Index>(first + f);
                found.values(row, k) = bins[bin] / gain;
                found.floor(row, k) = static_cast<float>(
                    between * (powerOf(bins[bin - 1]) + powerOf(bins[bin + 1])) +
                    1e-5 * (powerOf(bins[bin - 2]) + powerOf(bins[bin + 2])) + 1e-10);
            }
        }
    }
    found.floor += 1e-7F * found.values.abs2().colwise().mean().maxCoeff();
    return found;
}

void HumFrames::subtract(const Eigen::ArrayXXcf& amplitudes, const Eigen::ArrayXd& track,
                         Channel& target, Job& job) const {
    const std::size_t length = tableLength(amplitudes.cols());
    const auto last = static_cast<std::size_t>(m_count - 1);
    const std::span<float> samples = partOf(target, m_part);
    FrameBatch batch(length, 1, std::max<std::size_t>(2, FrameBatch::countFor(length, m_count)));
    // A level that dwarfs the rest would leave a float no digits for the change.
    if (const float level = samples[m_stretch.begin];
        m_part == 0 && std::abs(level) > 1000 * m_unit) {
        target.offset += level;
        for (float& sample : samples)
            sample -= level;
    }
    // Hop h lies between the middles of frames h - 1 and h.
    const std::size_t hops = (m_stretch.size() + m_hop - 1) / m_hop;
    for (std::size_t first = 0; first < hops; first += batch.count() - 1) {
        job.checkCancelled();
        for (std::size_t f = 0; f < batch.count(); ++f) {
            std::ranges::fill(batch.bins(f), FrameBatch::Bin());
            const auto row =
                static_cast<Eigen::Index>(std::min(std::max<std::size_t>(first + f, 1) - 1, last));
            for (Eigen::Index k = 0; k < amplitudes.cols(); ++k)
                if (amplitudes(row, k) != FrameBatch::Bin())
                    batch.bins(f)[2 * (k + 1)] =
                        amplitudes(row, k) *
                        static_cast<float>(static_cast<double>(length) / 2 /
                                           interpolationGain(2 * (k + 1), length));
        }
        batch.inverse(job);
        parallelForEach(
            std::min(batch.count() - 1, hops - first), 1 + 16384 / m_hop, [&](std::size_t f) {
                const std::size_t begin = (first + f) * m_hop;
                for (std::size_t i = 0; i < m_hop && begin + i < m_stretch.size(); ++i) {
                    const double place = placeOf(track, begin + i) * static_cast<double>(length);
                    const auto left = static_cast<std::size_t>(place);
                    const auto valueIn = [&](std::span<const float> table) {
                        return table[left & (length - 1)] +
                               (table[(left + 1) & (length - 1)] - table[left & (length - 1)]) *
                                   (place - static_cast<double>(left));
                    };
                    const double early = valueIn(batch.samples(f));
                    const double hum =
                        m_unit * (early + (valueIn(batch.samples(f + 1)) - early) *
                                              static_cast<double>(i) / static_cast<double>(m_hop));
                    const std::size_t sample = m_stretch.begin + begin + i;
                    samples[sample] = static_cast<float>(samples[sample] - hum);
                    if (m_part == 0 && !target.exact.empty())
                        target.exact[sample] -= hum;
                }
            });
    }
}

} // namespace phasor
