#include "app/steps/hum/hum.h"

#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/steps/hum/hum_amplitudes.h"
#include "app/steps/hum/hum_phase.h"
#include "app/steps/hum/hum_search.h"
#include "app/steps/step.h"

namespace phasor {

std::vector<Step> Hum::find(const Data& data, Job& job) {
    const auto& signal = std::get<Signal>(data);
    const Sampling sampling = Sampling::of(signal);
    if (!sampling.understands("Hz"))
        throw Error("finding hum needs a sample rate in Hz, which the file does not give. Set one "
                    "(--rate)");
    std::vector<Step> found;
    for (const double nominal : {50.0, 60.0}) {
        const double frequency = sampling.cyclesPerSample({nominal, "Hz"});
        for (const Channel& channel : signal.channels)
            if (const auto hum =
                    searchForHum(HumFrames(channel, 0, frequency), signal.audioFormat != 0, job)) {
                found.push_back(
                    {Mains{{asShown(nominal * hum->cyclesPerSample / frequency, 4), "Hz"}}});
                break;
            }
    }
    if (found.empty())
        job.warn("no mains hum was found");
    return found;
}

Signal Mains::run(const Signal& signal, const StepContext& context, Job& job) const {
    constexpr int highestFolded = 21;
    checkFreeMemory(floatBytes(signal));
    Signal result = signal;
    const double nominal = Sampling::of(signal).cyclesPerSample(frequency);
    const auto belowNyquist =
        static_cast<int>(std::clamp(0.495 / nominal, 1.0, static_cast<double>(harmonics)));
    for (std::size_t c = 0; c < signal.channels.size(); ++c)
        for (int part = 0; part < (signal.isComplex() ? 2 : 1); ++part) {
            job.report(static_cast<double>(c) / static_cast<double>(signal.channels.size()));
            const HumFrames frames(signal.channels[c], part, nominal);
            const auto found = searchForHum(frames, signal.audioFormat != 0, job);
            if (!found)
                continue;
            const Eigen::ArrayXd track = refinedTrack(frames, found->track, belowNyquist, job);
            const Harmonics measured = frames.measure(
                track, std::max(belowNyquist, std::min(harmonics, highestFolded)), job);
            frames.subtract(static_cast<float>(context.strength) *
                                humAmplitudes(measured, found->cyclesPerSample, job),
                            track, result.channels[c], job);
        }
    return result;
}

} // namespace phasor
