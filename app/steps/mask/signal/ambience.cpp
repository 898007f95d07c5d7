#include "app/steps/mask/signal/ambience.h"

#include "app/data/plane.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/frame_batch.h"
#include "app/measure/signal/short_time.h"

#include <bit>

namespace phasor {
namespace {

using Powers = std::vector<double>;

/// Of frames spread over a stretch, leaving out digital silence.
void addFrames(const Trace& trace, std::size_t length, Stretch centres, std::vector<Powers>& frames,
               Job& job) {
    const std::size_t count =
        std::min<std::size_t>(128, (2 * centres.size() + length - 1) / length);
    if (count == 0)
        return;
    FrameBatch batch(length, trace.parts(), std::bit_ceil(count));
    FrameReader(trace, length)
        .transform(
            batch, count,
            [&](std::size_t i) {
                return static_cast<std::ptrdiff_t>(centres.begin +
                                                   centres.size() * (2 * i + 1) / (2 * count));
            },
            job);
    for (std::size_t i = 0; i < count; ++i) {
        Powers powers(batch.binCount());
        std::ranges::transform(batch.bins(i), powers.begin(), powerOf);
        if (arrayOf(powers).sum() > 0)
            frames.push_back(std::move(powers));
    }
}

Powers meanOf(std::span<const Powers> frames) {
    Powers mean(frames.front().size());
    for (const Powers& frame : frames)
        arrayOf(mean) += arrayOf(frame) / static_cast<double>(frames.size());
    return mean;
}

} // namespace

std::vector<double> ambientPower(const Trace& trace, std::size_t frameLength, Stretch hole,
                                 Stretch bins, Job& job) {
    constexpr std::size_t toneWidth = 8; // bins to either side
    const std::size_t reach = std::max(12 * hole.size(), 64 * frameLength);
    const auto before = [&](std::size_t distance) {
        return hole.begin - std::min(hole.begin, distance);
    };
    std::vector<Powers> inside;
    std::vector<Powers> around;
    addFrames(trace, frameLength, hole, inside, job);
    addFrames(trace, frameLength, {before(reach), before(frameLength / 2)}, around, job);
    addFrames(trace, frameLength,
              Stretch{hole.end + frameLength / 2, hole.end + reach}.within(trace.size()), around,
              job);
    Powers ambient(FrameBatch::binCount(frameLength, trace.parts()));
    if (inside.empty())
        return ambient;
    const Powers own = meanOf(inside);
    const bool hasSides = around.size() >= 4;
    if (!hasSides)
        around = std::move(inside);
    std::vector<std::pair<double, Powers>> ranked;
    ranked.reserve(around.size());
    for (Powers& frame : around)
        ranked.emplace_back((arrayOf(frame) + 1e-60).log().mean(), std::move(frame));
    std::ranges::sort(ranked, {}, &std::pair<double, Powers>::first);
    around.resize(std::max(std::min<std::size_t>(4, ranked.size()), ranked.size() / 8));
    for (std::size_t i = 0; i < around.size(); ++i)
        around[i] = std::move(ranked[i].second);
    const Powers quiet = meanOf(around);

    // What is steady, and no wider than the band, is what was to be erased.
    double beside = hasSides ? -1 : 0;
    if (bins.begin > 2 * toneWidth)
        beside = medianAround(quiet, bins.begin - toneWidth - 2, toneWidth);
    if (bins.end + 2 * toneWidth < quiet.size())
        beside = std::max(beside, medianAround(quiet, bins.end + toneWidth + 2, toneWidth));
    const bool isNarrow = !hasSides || (beside >= 0 && bins.size() < 4 * toneWidth);
    // Over a deep floor, a tone's skirts are wider than that.
    const auto lowAround = [&](std::size_t k) {
        const Stretch wide =
            Stretch{k - std::min(k, 4 * toneWidth), k + 4 * toneWidth}.within(quiet.size());
        return quantileOf(Powers(&quiet[wide.begin], quiet.data() + wide.end), 0.25);
    };
    for (std::size_t k = bins.begin; k < bins.end; ++k)
        ambient[k] =
            std::min({medianAround(quiet, k, std::min(k, toneWidth)), isNarrow ? beside : INFINITY,
                      10 * lowAround(k), medianAround(own, k, 2)});
    return ambient;
}

} // namespace phasor
