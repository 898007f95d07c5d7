#include "app/measure/signal/short_time.h"

#include "app/measure/signal/fitting.h"
#include "app/measure/window.h"

#include <bit>
#include <utility>

namespace phasor {
namespace {

constexpr std::ptrdiff_t framesOverlapping = 4;
/// The sum of the squared Hann tapers over any sample.
constexpr double overlapGain = 1.5;

/// What one batch takes away, held back until the next batch has read the samples under it.
struct Removal {
    std::ptrdiff_t begin = 0;
    std::vector<float> values;

    void subtractFrom(Channel& channel, int parts, Stretch within) const {
        const std::ptrdiff_t end =
            std::min(begin + std::ssize(values) / parts, static_cast<std::ptrdiff_t>(within.end));
        for (int p = 0; p < parts; ++p) {
            const std::span<float> samples = partOf(channel, p);
            for (std::ptrdiff_t n = std::max(begin, static_cast<std::ptrdiff_t>(within.begin));
                 n < end; ++n)
                samples[n] -= values[(n - begin) * parts + p];
        }
    }
};

std::vector<float> overlapAdd(FrameBatch& batch, Stretch frames, const std::vector<double>& taper,
                              int parts) {
    const std::size_t hop = taper.size() / framesOverlapping;
    std::vector<float> sum(((frames.size() - 1) * hop + taper.size()) * parts);
    for (std::size_t f = 0; f < frames.size(); ++f) {
        const std::span<const float> frame = batch.samples(frames.begin + f);
        float* target = &sum[f * hop * parts];
        for (std::size_t i = 0; i < frame.size(); ++i)
            target[i] += static_cast<float>(frame[i] * taper[i >> (parts - 1)] * (1 / overlapGain));
    }
    return sum;
}

} // namespace

FrameReader::FrameReader(const Trace& trace, std::size_t length)
    : m_trace(trace), m_taper(Window().samples(length)), m_stretch{0, trace.size()} {}

void FrameReader::isolate(Stretch stretch) {
    m_stretch = stretch;
    for (int p = 0; p < m_trace.parts(); ++p)
        m_means[p] = meanOver(m_trace, stretch, p);
}

void FrameReader::read(std::ptrdiff_t centre, std::span<float> frame) const {
    const auto size = static_cast<std::ptrdiff_t>(m_stretch.size());
    const std::ptrdiff_t length = std::ssize(m_taper);
    const std::ptrdiff_t begin = centre - length / 2 - static_cast<std::ptrdiff_t>(m_stretch.begin);
    const int parts = m_trace.parts();
    for (int p = 0; p < parts; ++p)
        for (std::ptrdiff_t i = 0; i < length; ++i) {
            std::ptrdiff_t n = begin + i;
            if (n < 0 || n >= size) {
                n = (n % (2 * size) + 2 * size) % (2 * size);
                n = std::min(n, 2 * size - 1 - n);
            }
            frame[i * parts + p] =
                static_cast<float>((m_trace.at(m_stretch.begin + n, p) - m_means[p]) * m_taper[i]);
        }
}

void FrameReader::transform(FrameBatch& batch, std::size_t count,
                            const std::function<std::ptrdiff_t(std::size_t)>& centre,
                            Job& job) const {
    parallelForEach(count, 1 + 65536 / m_taper.size(),
                    [&](std::size_t i) { read(centre(i), batch.samples(i)); });
    batch.forward(job);
}

void editShortTime(Channel& channel, const ShortTimeEdit& edit, Job& job) {
    const Stretch stretch = edit.stretch.within(channel.samples.size());
    if (stretch.size() == 0)
        return;
    // The offset stays out of the frames, where it would only cost digits.
    channel.exact = std::vector<double>();
    const double offset = std::exchange(channel.offset, 0);
    const Trace trace(channel);
    FrameReader reader(trace, edit.frameLength);
    if (edit.isolated)
        reader.isolate(stretch);
    const Stretch changed = edit.isolated ? stretch : Stretch{0, trace.size()};
    const auto hop = static_cast<std::ptrdiff_t>(edit.frameLength) / framesOverlapping;
    const auto context = static_cast<std::ptrdiff_t>(edit.context);
    const std::ptrdiff_t first = static_cast<std::ptrdiff_t>(stretch.begin) / hop - 1;
    const std::ptrdiff_t end = static_cast<std::ptrdiff_t>(stretch.end) / hop + 3;

    // A batch has to reach past all that the one before it can read.
    const std::size_t fewest = std::bit_ceil(3 * edit.context + 2 * framesOverlapping);
    FrameBatch batch(
        edit.frameLength, trace.parts(),
        std::max(fewest, FrameBatch::countFor(edit.frameLength, end - first + 2 * context)));
    const std::ptrdiff_t step = static_cast<std::ptrdiff_t>(batch.count()) - 2 * context;
    Removal pending;
    for (std::ptrdiff_t frame = first; frame < end; frame += step) {
        job.report(static_cast<double>(frame - first) / static_cast<double>(end - first));
        const std::size_t count = std::min(step, end - frame);
        const std::ptrdiff_t firstCentre = (frame - context) * hop;
        reader.transform(
            batch, count + 2 * context,
            [&](std::size_t i) { return firstCentre + static_cast<std::ptrdiff_t>(i) * hop; }, job);
        pending.subtractFrom(channel, trace.parts(), changed);
        edit.removal(batch, count + 2 * context, firstCentre);
        batch.inverse(job);
        pending = {
            (frame - framesOverlapping / 2) * hop,
            overlapAdd(batch, {edit.context, edit.context + count}, reader.taper(), trace.parts())};
    }
    pending.subtractFrom(channel, trace.parts(), changed);
    channel.offset = offset;
}

} // namespace phasor
