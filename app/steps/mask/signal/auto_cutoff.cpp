#include "app/steps/mask/signal/auto_cutoff.h"

#include "app/measure/signal/frame_batch.h"
#include "app/steps/mask/signal/continuation.h"

#include <bit>
#include <numbers>

namespace phasor {
namespace {

constexpr double groupsPerOctave = 48;

/// A channel as a filter sees it: less its trend, and continued past both ends. The continuation
/// fades out, so that the ends leak nothing and yet count as much as the middle.
class FadedRecord {
public:
    FadedRecord(const Channel& channel, int part, std::size_t margin, Job& job)
        : m_samples(partOf(channel, part)),
          m_trend(fitTrend(m_samples.size(), true, [&](std::size_t i) { return m_samples[i]; })),
          m_before(continueSignal(m_samples, m_trend, SignalEnd::First, margin, job)),
          m_after(continueSignal(m_samples, m_trend, SignalEnd::Last, margin, job)) {
        for (std::size_t i = 0; i < margin; ++i) {
            const double t = 1 - (static_cast<double>(i) + 0.5) / static_cast<double>(margin);
            const auto fade = static_cast<float>(t * t * t * (10 - t * (15 - 6 * t)));
            m_before[i] *= fade;
            m_after[i] *= fade;
        }
    }

    double at(std::ptrdiff_t index) const {
        if (index >= 0 && index < std::ssize(m_samples))
            return m_samples[index] - m_trend.at(index);
        const std::vector<float>& outside = index < 0 ? m_before : m_after;
        const std::ptrdiff_t past = index < 0 ? -1 - index : index - std::ssize(m_samples);
        return past < std::ssize(outside) ? outside[past] : 0;
    }

private:
    std::span<const float> m_samples;
    Baseline m_trend;
    std::vector<float> m_before;
    std::vector<float> m_after;
};

/// |X|² by bin, summed over frames whose tapers weigh every sample alike; of one frame if it fits.
std::vector<double> energyByBin(const Channel& channel, FrameBatch& frame, std::size_t margin,
                                Job& job) {
    const int parts = Trace(channel).parts();
    std::vector<FadedRecord> records;
    records.reserve(parts);
    for (int part = 0; part < parts; ++part)
        records.emplace_back(channel, part, margin, job);
    const auto length = std::ssize(frame.samples()) / parts;
    const auto reach = static_cast<std::ptrdiff_t>(margin);
    const auto end = std::ssize(channel.samples) + reach;
    const bool fits = end + reach <= length;
    std::vector<double> taper(length, 1);
    for (std::ptrdiff_t i = 0; !fits && i < length; ++i)
        taper[i] =
            std::sin(std::numbers::pi * static_cast<double>(i) / static_cast<double>(length));

    std::vector<double> energy(frame.binCount());
    for (std::ptrdiff_t begin = -reach - (fits ? 0 : length / 2); begin < end;
         begin += fits ? length : length / 2) {
        for (int part = 0; part < parts; ++part)
            for (std::ptrdiff_t i = 0; i < length; ++i)
                frame.samples()[i * parts + part] =
                    static_cast<float>(records[part].at(begin + i) * taper[i]);
        frame.forward(job);
        const auto bins = frame.bins();
        for (std::size_t k = 0; k < energy.size(); ++k)
            energy[k] += powerOf(bins[k]);
    }
    return energy;
}

} // namespace

CutoffPicker::CutoffPicker(const Signal& signal, const std::vector<NoiseFloor>& floors,
                           const SignalGain& others, Job& job)
    : m_nyquist(rateOf(signal) / 2),
      m_lowest(rateOf(signal) /
               static_cast<double>(std::min<std::size_t>(signal.length(), 1 << 18))) {
    for (std::size_t c = 0; c < floors.size(); ++c)
        m_channels.push_back(floors[c].exists() ? groupsOf(signal.channels[c], floors[c], others,
                                                           rateOf(signal), job)
                                                : Groups());
}

CutoffPicker::Groups CutoffPicker::groupsOf(const Channel& channel, const NoiseFloor& floor,
                                            const SignalGain& others, double rate, Job& job) {
    // Noise tops its mean by this much in one bin of 10^13, or of 10^6 if it was put at half.
    constexpr double clearOfNoise = 30;
    const std::size_t size = channel.samples.size();
    const std::size_t margin = std::min<std::size_t>(size / 8, 1 << 14);
    const std::size_t length = std::min<std::size_t>(std::bit_ceil(size + 2 * margin), 1 << 18);
    FrameBatch frame(length, Trace(channel).parts());
    const std::vector<double> energy = energyByBin(channel, frame, margin, job);

    double noisySamples = 0;
    double swollen = 0; // those samples, each counted as often as its noise is strong
    for (const Stretch stretch : floor.stretches) {
        noisySamples += static_cast<double>(stretch.size());
        for (std::size_t i = stretch.begin; i < stretch.end; i += 64)
            swollen += floor.swellAt(static_cast<std::ptrdiff_t>(i)) *
                       static_cast<double>(std::min<std::size_t>(64, stretch.end - i));
    }
    Groups groups;
    double allNoise = 0;
    for (std::size_t k = 0; k < energy.size(); ++k) {
        const double cycles = std::abs(frame.cyclesPerSample(k));
        const double weight = std::pow(others(frame.cyclesPerSample(k) * rate), 2);
        if (cycles == 0)
            continue;
        const auto index = static_cast<std::size_t>(
            std::lround(groupsPerOctave * std::log2(cycles * static_cast<double>(length))));
        groups.resize(std::max(groups.size(), index + 1));
        Group& group = groups[index];
        const double noise = floor.varianceAt(cycles) * swollen;
        group.frequency = std::max(group.frequency, cycles * rate);
        group.power += weight * energy[k];
        group.noise += weight * noise;
        // Bins that lie closer than the record can tell apart do not average out.
        group.chance += std::pow(weight * noise, 2) * static_cast<double>(length) / noisySamples;
        // Where noise ends at a cliff, its last stretch is not a signal that stands clear.
        const double around = std::max(noise, floor.varianceAt(0.6 * cycles) * swollen);
        group.standsClear |= weight * energy[k] > clearOfNoise * around && around > 0;
        allNoise += weight * noise;
    }
    std::erase_if(groups,
                  [&](const Group& group) { return group.frequency == 0 || allNoise == 0; });
    for (Group& group : groups) {
        group.power /= allNoise;
        group.noise /= allNoise;
        group.chance /= allNoise * allNoise;
    }
    return groups;
}

double CutoffPicker::benefit(const Groups& groups, const Rolloff& rolloff, double cutoff) {
    constexpr double leastKept = 0.9;
    constexpr double leastBenefit = 0.03;
    // Stein's unbiased estimate of the fall in the squared error, and its variance.
    double fall = 0;
    double doubt = 0;
    for (const Group& group : groups) {
        const double taken = 1 - rolloff.lowPassGain(group.frequency, cutoff);
        if (group.standsClear && taken > 1 - leastKept)
            return 0;
        fall += 2 * taken * group.noise - taken * taken * group.power;
        doubt += taken * taken * group.chance;
    }
    return fall > leastBenefit + 2 * std::sqrt(doubt) ? fall : 0;
}

AutomaticCutoff CutoffPicker::cutoff(const Rolloff& rolloff) const {
    AutomaticCutoff best{.channels = std::vector<bool>(m_channels.size())};
    double mostBenefit = 0;
    const auto steps = static_cast<int>(groupsPerOctave * std::log2(m_nyquist / m_lowest));
    for (int step = 0; step <= steps; ++step) {
        const double candidate = m_nyquist * std::exp2(-step / groupsPerOctave);
        double sum = 0;
        std::vector<bool> gaining;
        for (const Groups& groups : m_channels) {
            const double own = benefit(groups, rolloff, candidate);
            sum += own;
            gaining.push_back(own > 0);
        }
        if (sum > mostBenefit) {
            mostBenefit = sum;
            best = {candidate, gaining};
        }
    }
    return best;
}

} // namespace phasor
