#include "app/analysis/signal/auto_cutoff.h"

#include "app/analysis/signal/spectrum.h"
#include "app/data/quantile.h"

namespace phasor {
namespace {

constexpr double groupsPerOctave = 48;

/// The mean power of a noise bin, from the median, which tones hardly move.
double noiseFloorOf(const Spectrum& spectrum) {
    std::vector<float> upper;
    for (std::size_t k = 0; k < spectrum.size(); ++k)
        if (std::abs(spectrum.frequency(k)) >= spectrum.rate / 4)
            upper.push_back(spectrum.magnitudes[k]);
    const double median = medianOf(std::move(upper));
    // Wilson and Hilferty's median of a gamma distribution.
    return median * median / std::pow(1 - 1 / (9 * static_cast<double>(spectrum.segments)), 3);
}

} // namespace

CutoffPicker::CutoffPicker(const Signal& signal, const SignalGain& others, Job& job)
    : m_nyquist(rateOf(signal) / 2) {
    // The filter keeps the trend, and this window weighs most of the record evenly.
    const SpectrumOptions options{.window = {Window::Type::Tukey, 0.5},
                                  .detrend = Detrend::Linear,
                                  .segment = std::min<std::size_t>(signal.length(), 1 << 18),
                                  .overlap = 0.25};
    for (const Spectrum& spectrum : measureSpectra(signal, options, job)) {
        const double noise = noiseFloorOf(spectrum);
        for (std::size_t k = 0; noise > 0 && k < spectrum.size(); ++k) {
            const double weight = std::pow(others(spectrum.frequency(k)), 2);
            if (k == spectrum.zeroBin() || weight == 0)
                continue;
            const double frequency = std::abs(spectrum.frequency(k));
            const auto index = static_cast<std::size_t>(
                std::lround(groupsPerOctave * std::log2(frequency / spectrum.spacing())));
            m_groups.resize(std::max(m_groups.size(), index + 1));
            Group& group = m_groups[index];
            group.bins += weight;
            group.frequency += (frequency - group.frequency) * (weight / group.bins);
            group.power +=
                weight * std::pow(static_cast<double>(spectrum.magnitudes[k]), 2) / noise;
        }
    }
    std::erase_if(m_groups, [](const Group& group) { return group.bins == 0; });
}

double CutoffPicker::cutoff(const Rolloff& rolloff) const {
    double best = m_nyquist;
    double leastRisk = std::numeric_limits<double>::infinity();
    const double lowest = m_groups.empty() ? m_nyquist : m_groups.front().frequency;
    const auto steps = static_cast<int>(groupsPerOctave * std::log2(m_nyquist / lowest));
    for (int step = 0; step <= steps; ++step) {
        const double candidate = m_nyquist * std::exp2(-step / groupsPerOctave);
        // Stein's unbiased estimate of the squared error, less a constant.
        double risk = 0;
        for (const Group& group : m_groups) {
            const double gain = rolloff.lowPassGain(group.frequency, candidate);
            risk += (1 - gain) * (1 - gain) * group.power + 2 * gain * group.bins;
        }
        if (risk < leastRisk) {
            leastRisk = risk;
            best = candidate;
        }
    }
    return best;
}

} // namespace phasor
