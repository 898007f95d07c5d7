#include "app/examples/examples.h"

#include "app/data/error.h"

#include <numbers>
#include <random>

namespace phasor {
namespace {

constexpr double heartRate = 500; ///< samples a second
constexpr double heartSeconds = 5;

/// One of the bumps of a heartbeat, in seconds from its R peak and in millivolts.
struct HeartWave {
    double delay;
    double width;
    double height;
};
constexpr HeartWave heartWaves[] = {{-0.19, 0.026, 0.14},
                                    {-0.034, 0.011, -0.14},
                                    {0, 0.012, 1.15},
                                    {0.036, 0.012, -0.26},
                                    {0.26, 0.048, 0.32}};

Data makeHeartbeat() {
    std::mt19937 random(1);
    std::normal_distribution<double> noise(0, 0.05);
    Channel lead{Text::tr("Lead II"), "mV"};
    for (int index = 0; index < heartRate * heartSeconds; ++index) {
        const double time = index / heartRate;
        const double hum = 2 * std::numbers::pi * 50 * time;
        double value = 0.2 * std::sin(hum) + 0.06 * std::sin(3 * hum + 1) + noise(random);
        for (int beat = 0; beat < 6; ++beat)
            for (const HeartWave& wave : heartWaves) {
                const double centre = 0.42 + 0.83 * beat + 0.03 * std::sin(1.7 * beat) + wave.delay;
                value += wave.height * std::exp(-0.5 * std::pow((time - centre) / wave.width, 2));
            }
        lead.samples.push_back(static_cast<float>(value));
    }
    return Signal{.channels = {lead}, .rate = heartRate, .storedType = SampleType::Float32};
}

} // namespace

Example signalExample() {
    return {
        "signal",
        Text::tr("Heartbeat"),
        Text::tr("A signal under mains hum and noise"),
        Text::tr(
            "The spike at 50 Hz in the spectrum is the hum, and the flat floor is noise. Drag the "
            "low-pass edge to let more or less of it through."),
        makeHeartbeat,
        {.filters = {{Band{.high = {40, "Hz"}}}, {Notch{{50, "Hz"}, {2, "Hz"}}}}}};
}

} // namespace phasor
