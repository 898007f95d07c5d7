#include "app/measure/machines/response.h"

#include "app/measure/signal/fitting.h"
#include "app/measure/signal/frame_batch.h"
#include "app/measure/signal/spectrum.h"
#include <numeric>

namespace phasor {
namespace {

double restingLevel(const Trace& trace, Stretch stretch) {
    std::vector<double> some;
    for (std::size_t i = stretch.begin; i < stretch.end; i += (stretch.size() >> 14) | 1)
        some.push_back(trace.at(i));
    return medianOf(std::move(some));
}

class CrossSums {
public:
    explicit CrossSums(std::size_t length)
        : m_batch(length, 1, 2), m_cross(m_batch.binCount()), m_input(m_batch.binCount()),
          m_output(m_batch.binCount()) {}

    /// `fill` is given a cleared frame, first for the input (0) and then for the output (1).
    void add(const std::function<void(int, std::span<float>)>& fill, Job& job) {
        for (const int side : {0, 1}) {
            std::ranges::fill(m_batch.samples(side), 0.0F);
            fill(side, m_batch.samples(side));
        }
        m_batch.forward(job);
        for (std::size_t k = 0; k < m_cross.size(); ++k) {
            m_cross[k] += std::conj(std::complex<double>(m_batch.bins(0)[k])) *
                          std::complex<double>(m_batch.bins(1)[k]);
            m_input[k] += powerOf(m_batch.bins(0)[k]);
            m_output[k] += powerOf(m_batch.bins(1)[k]);
        }
        ++m_frames;
    }

    Response response() {
        Response result{m_batch.samples().size(), m_frames, {}, {}, m_input};
        for (std::size_t k = 0; k < m_cross.size(); ++k) {
            result.gains.push_back(m_input[k] > 0 ? m_cross[k] / m_input[k] : 0);
            result.coherence.push_back(
                m_input[k] * m_output[k] > 0
                    ? std::min(1.0, std::norm(m_cross[k]) / m_input[k] / m_output[k])
                    : 0);
        }
        return result;
    }

    const std::vector<double>& power(int side) const { return side == 0 ? m_input : m_output; }

private:
    FrameBatch m_batch;
    std::vector<std::complex<double>> m_cross;
    std::vector<double> m_input;
    std::vector<double> m_output;
    std::size_t m_frames = 0;
};

/// The samples of a blow's frame in which the force may still be more than noise.
std::size_t forceLength(const Trace& input, Stretch blow, double level) {
    double peak = 0;
    std::size_t last = blow.begin;
    for (std::size_t i = blow.begin; i < blow.end; ++i) {
        peak = std::max(peak, std::abs(input.at(i) - level));
        last = std::abs(input.at(i) - level) > 0.1 * peak ? i : last;
    }
    return std::min(blow.size(),
                    2 * (last - blow.begin) + std::max<std::size_t>(32, blow.size() / 20));
}

/// Scales each bin's coherence by the share of `power` that is above the noise of the frame's end.
void discountNoise(const Trace& trace, Stretch blow, std::size_t used,
                   const std::vector<double>& power, Response& response, Job& job) {
    const Stretch tail{blow.end - blow.size() / 4, blow.end};
    const Spectrum noise = measureSpectrum(
        trace, 1, {.segment = std::max<std::size_t>(tail.size() / 8, 4)}, job, tail);
    std::vector<double> variances(noise.size());
    for (std::size_t k = 0; k < noise.size(); ++k)
        variances[k] = std::pow(medianAround(noise.magnitudes, k, 8), 2) / noise.noiseBandwidth;
    for (std::size_t k = 0; k < power.size(); ++k) {
        const Stretch around = Stretch{k - std::min<std::size_t>(k, 3), k + 4}.within(power.size());
        const double mean = std::accumulate(&power[around.begin], power.data() + around.end, 0.0) /
                            static_cast<double>(around.size());
        const double variance = variances[noise.nearestBin(static_cast<double>(k) /
                                                           static_cast<double>(response.length))];
        response.coherence[k] *=
            mean > 0 ? std::max(0.0, 1 - variance * static_cast<double>(used) / mean) : 0;
    }
}

} // namespace

std::vector<Stretch> findBlows(const Trace& input, Stretch stretch) {
    constexpr double weakest = 0.15; // of the hardest
    const double level = restingLevel(input, stretch);
    double peak = 0;
    for (std::size_t i = stretch.begin; i < stretch.end; ++i)
        peak = std::max(peak, std::abs(input.at(i) - level));
    std::vector<Stretch> pulses;
    std::size_t loud = 0;
    for (std::size_t i = stretch.begin; i < stretch.end; ++i) {
        if (!(std::abs(input.at(i) - level) > weakest * peak))
            continue;
        ++loud;
        // A hammer that bounces gives one blow.
        if (pulses.empty() ||
            i > pulses.back().end + std::max(stretch.size() / 200,
                                             12 * std::min<std::size_t>(pulses.back().size(), 64)))
            pulses.push_back({i});
        pulses.back().end = i + 1;
    }
    std::size_t covered = 0;
    for (const Stretch pulse : pulses)
        covered += pulse.size();
    if (loud > stretch.size() / 16 || covered > stretch.size() / 8)
        return {};
    std::vector<Stretch> blows;
    for (const Stretch pulse : pulses) {
        const std::size_t earliest = blows.empty() ? stretch.begin : blows.back().begin + 1;
        const std::size_t begin =
            pulse.begin -
            std::min(pulse.begin - earliest, 8 + std::min<std::size_t>(pulse.size(), 64));
        if (!blows.empty())
            blows.back().end = begin;
        blows.push_back({begin, stretch.end});
    }
    // One that the record's end cuts short has not rung out.
    if (blows.size() > 1 && blows.back().size() < blows[blows.size() - 2].size() / 2)
        blows.pop_back();
    return blows;
}

std::vector<Stretch> joinedWhileRinging(const std::vector<Stretch>& blows, const Trace& output) {
    std::vector<Stretch> joined;
    bool isCutShort = false;
    for (const Stretch blow : blows) {
        if (isCutShort)
            joined.back().end = blow.end;
        else
            joined.push_back(blow);
        isCutShort = 3 * blow.size() < std::ranges::max(blows, {}, &Stretch::size).size() &&
                     varianceOver(output, {blow.end - blow.size() / 4 - 1, blow.end}) >
                         0.002 * varianceOver(output, blow);
    }
    return joined;
}

Response responseToBlows(const Trace& input, const Trace& output, std::span<const Stretch> blows,
                         std::size_t length, Job& job) {
    const Stretch all{blows.front().begin, blows.back().end};
    const double levels[] = {restingLevel(input, all), restingLevel(output, all)};
    CrossSums sums(length);
    std::size_t used[2] = {};
    for (const Stretch blow : blows) {
        used[1] = std::min(blow.size(), length);
        used[0] = std::min(forceLength(input, blow, levels[0]), length);
        sums.add(
            [&](int side, std::span<float> frame) {
                for (std::size_t i = 0; i < used[side]; ++i)
                    frame[i] = static_cast<float>((side == 0 ? input : output).at(blow.begin + i) -
                                                  levels[side]);
            },
            job);
    }
    Response response = sums.response();
    for (int side = 0; blows.size() == 1 && blows.front().size() >= 64 && side < 2; ++side)
        discountNoise(side == 0 ? input : output, blows.front(), used[side], sums.power(side),
                      response, job);
    return response;
}

Response responseToNoise(const Trace& input, const Trace& output, Stretch stretch,
                         std::size_t segment, Job& job) {
    const std::vector<double> taper = Window().samples(segment);
    CrossSums sums(segment);
    for (std::size_t begin = stretch.begin; begin + segment <= stretch.end;
         begin += segment - segment * 3 / 4) {
        job.report(static_cast<double>(begin - stretch.begin) /
                   static_cast<double>(stretch.size()));
        sums.add(
            [&](int side, std::span<float> frame) {
                const Trace& trace = side == 0 ? input : output;
                const double mean = meanOver(trace, {begin, begin + segment});
                for (std::size_t i = 0; i < segment; ++i)
                    frame[i] = static_cast<float>((trace.at(begin + i) - mean) * taper[i]);
            },
            job);
    }
    return sums.response();
}

Response responseOfWhole(const Trace& input, const Trace& output, Stretch stretch, Job& job) {
    CrossSums sums(stretch.size());
    sums.add(
        [&](int side, std::span<float> frame) {
            const Trace& trace = side == 0 ? input : output;
            const double mean = meanOver(trace, stretch);
            for (std::size_t i = 0; i < frame.size(); ++i)
                frame[i] = static_cast<float>(trace.at(stretch.begin + i) - mean);
        },
        job);
    return sums.response();
}

} // namespace phasor
