#include "app/steps/mask/signal/linear_filter.h"

#include "app/data/limits.h"
#include "app/measure/signal/frame_batch.h"
#include "app/measure/signal/spectrum.h"
#include "app/steps/mask/signal/continuation.h"
#include "app/steps/mask/signal/low_notches.h"
#include "gpu/masked_inverse.h"

#include <bit>

namespace phasor {
namespace {

/// A gain has a corner where it meets its mirror image at Nyquist, which gives even a wide filter
/// a faint, long tail.
constexpr double shortestMargin = 16384;

Baseline bypassedTrend(std::span<const float> samples, Border border) {
    return fitTrend(samples.size(), border == Border::Auto,
                    [&](std::size_t i) { return samples[i]; });
}

/// `margin` samples beyond each end follow the prediction before it fades into the other end's.
std::size_t loopLength(std::size_t length, Border border, double margin, const Job& job) {
    if (border == Border::Periodic)
        return length;
    const auto least = length + static_cast<std::size_t>(3 * margin);
    return job.device.engine() == gpu::Engine::Radix2 ? std::bit_ceil(least)
                                                      : 2 * gpu::fastLength(least / 2 + 1);
}

/// Writes one period to every `stride`-th place of `loop`: the samples less their trend, then a
/// bridge from the last back to the first.
void closeLoop(std::span<const float> samples, const Baseline& trend, std::span<float> loop,
               std::size_t length, std::size_t stride, Job& job) {
    for (std::size_t i = 0; i < samples.size(); ++i)
        loop[i * stride] = static_cast<float>(samples[i] - trend.at(i));
    const std::size_t gap = length - samples.size();
    if (gap == 0)
        return;
    const std::size_t count = gap - gap / 3;
    const std::vector<float> after = continueSignal(samples, trend, SignalEnd::Last, count, job);
    const std::vector<float> before = continueSignal(samples, trend, SignalEnd::First, count, job);
    for (std::size_t i = 0; i < gap; ++i) {
        const double t =
            std::clamp(3 * (static_cast<double>(i) + 0.5) / static_cast<double>(gap) - 1, 0.0, 1.0);
        const double share = t * t * t * (10 - t * (15 - 6 * t));
        const std::size_t back = gap - 1 - i;
        loop[(samples.size() + i) * stride] = static_cast<float>(
            (i < count ? (1 - share) * after[i] : 0) + (back < count ? share * before[back] : 0));
    }
}

/// Copies filtered samples out, giving back as much of the trend as the gain at DC lets through.
void restoreTrend(std::span<const float> filtered, std::size_t stride, const Baseline& trend,
                  double gainAtZero, std::span<float> samples, Stretch stretch) {
    for (std::size_t i = 0; i < stretch.size(); ++i)
        samples[stretch.begin + i] =
            static_cast<float>(filtered[i * stride] + gainAtZero * trend.at(stretch.begin + i));
}

gpu::GainFunction engineGain(const SignalGain& gain, std::size_t length) {
    return [&gain, length](const gpu::BinBlock& block, std::span<float> gains) {
        gain.fill(static_cast<double>(block.x), length, gains);
    };
}

std::vector<float> gainTable(const SignalGain& gain, std::size_t length, int parts) {
    std::vector<float> gains(FrameBatch::binCount(length, parts));
    gain.fill(-static_cast<double>(FrameBatch::zeroBin(length, parts)), length, gains);
    return gains;
}

void invertMasked(std::span<const FrameBatch::Bin> bins, const std::vector<float>& gains,
                  FrameBatch& frame, Job& job) {
    std::transform(bins.begin(), bins.end(), gains.begin(), frame.bins().begin(),
                   std::multiplies<>());
    frame.inverse(job);
}

/// Overlap-save through one channel. Each block keeps all but `margin` samples at either end.
class BlockFilter {
public:
    BlockFilter(const SignalGain& gain, std::size_t margin, int parts)
        : m_margin(margin), m_length(std::bit_ceil(8 * margin)), m_parts(parts),
          m_gainAtZero(gain(0)), m_gains(gainTable(gain, m_length, parts)),
          m_frame(m_length, parts) {}

    void run(Channel& channel, Job& job) {
        std::vector<Part> parts;
        parts.reserve(m_parts);
        for (int p = 0; p < m_parts; ++p)
            parts.push_back(prepare(partOf(channel, p), job));
        const std::size_t size = channel.samples.size();
        const std::size_t hop = m_length - 2 * m_margin;
        for (std::size_t begin = 0; begin < size; begin += hop) {
            job.report(static_cast<double>(begin) / static_cast<double>(size));
            for (int p = 0; p < m_parts; ++p)
                gather(parts[p], begin, m_frame.samples().subspan(p));
            mask(job);
            for (int p = 0; p < m_parts; ++p)
                restoreTrend(m_frame.samples().subspan(m_margin * m_parts + p), m_parts,
                             parts[p].trend, m_gainAtZero, parts[p].samples,
                             Stretch{begin, begin + hop}.within(size));
        }
    }

private:
    struct Part {
        std::span<float> samples;
        Baseline trend;
        std::vector<float> history; ///< the input before the block, which is by now overwritten
        std::vector<float> after;
    };

    Part prepare(std::span<float> samples, Job& job) const {
        const Baseline trend = bypassedTrend(samples, Border::Auto);
        Part part{samples, trend, continueSignal(samples, trend, SignalEnd::First, m_margin, job),
                  continueSignal(samples, trend, SignalEnd::Last, m_margin, job)};
        std::ranges::reverse(part.history);
        return part;
    }

    void gather(Part& part, std::size_t begin, std::span<float> frame) const {
        const std::size_t size = part.samples.size();
        for (std::size_t i = 0; i < m_margin; ++i)
            frame[i * m_parts] = part.history[i];
        for (std::size_t i = m_margin, n = begin; i < m_length; ++i, ++n)
            frame[i * m_parts] = n < size ? static_cast<float>(part.samples[n] - part.trend.at(n))
                                 : n - size < m_margin ? part.after[n - size]
                                                       : 0;
        for (std::size_t i = 0; i < m_margin; ++i)
            part.history[i] = frame[(m_length - 2 * m_margin + i) * m_parts];
    }

    void mask(Job& job) {
        if (m_parts == 2) {
            m_frame.forward(job);
            invertMasked(m_frame.bins(), m_gains, m_frame, job);
            return;
        }
        gpu::filter(job.device, m_frame.samples(), {m_length},
                    [this](const gpu::BinBlock& block, std::span<float> gains) {
                        std::copy_n(&m_gains[block.x], gains.size(), gains.begin());
                    });
    }

    std::size_t m_margin;
    std::size_t m_length;
    int m_parts;
    double m_gainAtZero;
    std::vector<float> m_gains;
    FrameBatch m_frame;
};

void filterAsOneBlock(Channel& channel, const SignalGain& gain, Border border, std::size_t length,
                      Job& job) {
    const int parts = Trace(channel).parts();
    checkFreeMemory(static_cast<double>(length) * (parts == 1 ? 12 : 28));
    std::vector<float> real(parts == 1 ? length : 0);
    std::optional<FrameBatch> complex;
    const std::span<float> loop = parts == 1 ? real : complex.emplace(length, 2).samples();
    Baseline trends[2];
    for (int p = 0; p < parts; ++p) {
        trends[p] = bypassedTrend(partOf(channel, p), border);
        closeLoop(partOf(channel, p), trends[p], loop.subspan(p), length, parts, job);
    }
    job.report(0.2);
    if (complex) {
        complex->forward(job);
        invertMasked(complex->bins(), gainTable(gain, length, 2), *complex, job);
    } else {
        gpu::filter(job.device, loop, {length}, engineGain(gain, length));
    }
    for (int p = 0; p < parts; ++p)
        restoreTrend(loop.subspan(p), parts, trends[p], gain(0), partOf(channel, p),
                     {0, channel.samples.size()});
}

/// Everything about a signal but its samples.
Signal withoutSamples(const Signal& signal) {
    Signal outline{.rate = signal.rate,
                   .axisUnit = signal.axisUnit,
                   .start = signal.start,
                   .storedType = signal.storedType,
                   .audioFormat = signal.audioFormat};
    for (const Channel& channel : signal.channels)
        outline.channels.push_back(
            {.name = channel.name, .unit = channel.unit, .offset = channel.offset});
    return outline;
}

} // namespace

double ResidentSignal::marginFor(const Signal& signal, const SignalGain& gain) {
    // Enough for a notch of 4 bins. A narrow band rings for longer than a short record lasts.
    double margin = std::max(0.4 * static_cast<double>(signal.length()), 256.0);
    const double affordable = (1 << 21) / static_cast<double>(signal.channels.size() + 1);
    while (std::isfinite(gain.reach()) && margin < 0.7 * gain.reach() && 3 * margin <= affordable)
        margin *= 3;
    return margin;
}

struct ResidentSignal::State {
    Signal outline;
    std::size_t samples = 0;
    std::size_t length = 0;
    std::vector<Baseline> trends; ///< by channel, then part
    std::optional<gpu::MaskedInverse> real;
    std::vector<std::vector<FrameBatch::Bin>> complex;

    void loadReal(const Signal& signal, Job& job) {
        std::vector<float> loop(length);
        const gpu::Transform transform{.shape = {length}, .type = gpu::Type::R2C};
        job.device.withFallback(transform, gpu::Usage::Once, [&](gpu::Engine engine) {
            real.emplace(job.device, transform.shape, signal.channels.size(), engine);
            for (std::size_t c = 0; c < signal.channels.size(); ++c) {
                closeLoop(signal.channels[c].samples, trends[c], loop, length, 1, job);
                real->load(c, loop);
            }
        });
    }

    void loadComplex(const Signal& signal, Job& job) {
        FrameBatch frame(length, 2);
        for (std::size_t c = 0; c < signal.channels.size(); ++c) {
            for (int p = 0; p < 2; ++p)
                closeLoop(partOf(signal.channels[c], p), trends[2 * c + p],
                          frame.samples().subspan(p), length, 2, job);
            frame.forward(job);
            complex.emplace_back(frame.bins().begin(), frame.bins().end());
        }
    }

    void invertReal(const SignalGain& gain, Signal& result) {
        real->apply(engineGain(gain, length));
        for (std::size_t c = 0; c < result.channels.size(); ++c) {
            std::vector<float>& values = result.channels[c].samples;
            values.resize(samples);
            real->result(c).read(values);
            restoreTrend(values, 1, trends[c], gain(0), values, {0, samples});
        }
    }

    void invertComplex(const SignalGain& gain, Signal& result, Job& job) {
        FrameBatch frame(length, 2);
        const std::vector<float> gains = gainTable(gain, length, 2);
        for (std::size_t c = 0; c < result.channels.size(); ++c) {
            Channel& channel = result.channels[c];
            channel.samples.resize(samples);
            channel.imaginary.resize(samples);
            invertMasked(complex[c], gains, frame, job);
            for (int p = 0; p < 2; ++p)
                restoreTrend(frame.samples().subspan(p), 2, trends[2 * c + p], gain(0),
                             partOf(channel, p), {0, samples});
        }
    }
};

ResidentSignal::ResidentSignal(const Signal& signal, Border border, double margin, Job& job)
    : m_state(std::make_unique<State>()) {
    State& state = *m_state;
    state.outline = withoutSamples(signal);
    state.samples = signal.length();
    state.length = loopLength(state.samples, border, margin, job);
    for (const Channel& channel : signal.channels)
        for (int p = 0; p < Trace(channel).parts(); ++p)
            state.trends.push_back(bypassedTrend(partOf(channel, p), border));
    if (signal.isComplex())
        state.loadComplex(signal, job);
    else
        state.loadReal(signal, job);
}

ResidentSignal::~ResidentSignal() = default;

Signal ResidentSignal::filtered(const SignalGain& gain, Job& job) {
    job.checkCancelled();
    Signal result = m_state->outline;
    if (m_state->real)
        m_state->invertReal(gain, result);
    else
        m_state->invertComplex(gain, result, job);
    for (Channel& channel : result.channels)
        channel.offset *= gain(0);
    return result;
}

void filterSamples(std::span<float> samples, const std::function<double(double)>& gain,
                   double margin, Job& job) {
    std::vector<float> loop(loopLength(samples.size(), Border::Auto, margin, job));
    const Baseline trend = bypassedTrend(samples, Border::Auto);
    closeLoop(samples, trend, loop, loop.size(), 1, job);
    gpu::filter(job.device, loop, {loop.size()},
                [&](const gpu::BinBlock& block, std::span<float> gains) {
                    for (std::size_t i = 0; i < gains.size(); ++i)
                        gains[i] = static_cast<float>(gain(static_cast<double>(block.x + i) /
                                                           static_cast<double>(loop.size())));
                });
    restoreTrend(loop, 1, trend, gain(0), samples, {0, samples.size()});
}

void filterInBlocks(Signal& signal, const SignalGain& gain, Border border, Job& job) {
    const std::size_t size = signal.length();
    const double margin = std::max(std::ceil(gain.reach()), shortestMargin);
    std::optional<BlockFilter> blocks;
    // A block takes several times its own length in memory.
    const bool decimates = border == Border::Auto && !signal.isComplex() &&
                           64 * margin > static_cast<double>(size) && size > 1 << 21 &&
                           decimationFor(gain) > 1;
    if (!decimates && border == Border::Auto && 8 * margin < static_cast<double>(size))
        blocks.emplace(gain, static_cast<std::size_t>(margin), signal.isComplex() ? 2 : 1);
    const double bridged = std::min(margin, ResidentSignal::marginFor(signal, gain));
    const std::size_t length = loopLength(size, border, bridged, job);
    for (std::size_t c = 0; c < signal.channels.size(); ++c) {
        Channel& channel = signal.channels[c];
        Job step = stepOf(job, c, signal.channels.size());
        if (blocks)
            blocks->run(channel, step);
        else if (decimates)
            removeLowNotches(channel.samples, gain, rateOf(signal), bridged, step);
        else
            filterAsOneBlock(channel, gain, border, length, step);
        channel.offset *= gain(0);
        channel.exact = std::vector<double>();
    }
}

} // namespace phasor
