#include "app/pipeline/pipeline.h"

#include "app/data/reading_change.h"
#include "app/pipeline/signal/filter_signal.h"

#include <numbers>

namespace phasor {
namespace {

/// The most samples over which a step fades in and out, inside its stretch, so that it does not
/// click.
constexpr double longestFade = 256;

Signal runAlone(const Step& step, const Signal& signal, Job& job) {
    return std::visit(Cases{[&](const RunsOn<Signal> auto& held) {
                                return held.run(signal, {.strength = step.strength}, job);
                            },
                            [&](const auto&) { return signal; }},
                      step.action);
}

/// Takes `after` back to `before` outside a stretch.
void keepWithin(Stretch stretch, const Channel& before, Channel& after) {
    const std::size_t length = before.samples.size();
    const double fade = std::clamp(static_cast<double>(stretch.size()) / 20, 1.0, longestFade);
    Channel result = before;
    for (std::size_t i = stretch.begin; i < stretch.end; ++i) {
        const std::size_t inside = std::min(stretch.begin > 0 ? i - stretch.begin : length,
                                            stretch.end < length ? stretch.end - 1 - i : length);
        const double share = std::pow(
            std::sin(std::numbers::pi / 2 * std::min(1.0, static_cast<double>(inside + 1) / fade)),
            2);
        const double value = std::lerp(before.value(i), after.value(i), share);
        result.samples[i] = static_cast<float>(value - result.offset);
        if (!result.exact.empty())
            result.exact[i] = value;
        if (!result.imaginary.empty())
            result.imaginary[i] =
                std::lerp(before.imaginary[i], after.imaginary[i], static_cast<float>(share));
    }
    after = std::move(result);
}

} // namespace

Signal runPass(const Pass& pass, const Signal& signal, Stage& stage, Job& job) {
    const Scope& scope = pass.scope;
    const Stretch stretch = scope.stretchOf(signal);
    Signal result = pass.steps.front().runs() ? runAlone(pass.steps.front(), signal, job)
                                              : stage.kept<SignalFilter>(signal).apply(pass, job);
    for (std::size_t c = 0; c < signal.channels.size(); ++c)
        if (signal.channels[c].holdsCodes && scope.channels.empty()) {
            result.channels[c] = signal.channels[c];
            job.warn(
                "'%1' holds flags or ids, and is filtered only where it is chosen as a channel",
                signal.channels[c].name);
        } else if (!takesIn(scope.channels, c))
            result.channels[c] = signal.channels[c];
        else if (stretch.size() < signal.length())
            keepWithin(stretch, signal.channels[c], result.channels[c]);
    for (std::size_t c = 0; c < signal.channels.size(); ++c) {
        carryReadings(signal.channels[c], result.channels[c]);
        result.channels[c].filed = signal.channels[c].filed;
    }
    return result;
}

} // namespace phasor
