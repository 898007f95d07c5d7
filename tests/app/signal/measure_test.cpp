#include "app/measure/signal/band_rms.h"
#include "app/measure/signal/delay.h"
#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/signal_peaks.h"
#include "app/measure/signal/spectrogram.h"
#include "app/measure/signal/tone_purity.h"
#include "app/pipeline/signal/audio_stream.h"
#include "tests/app/signal/signal_fixture.h"

namespace phasor::test {
namespace {

using Measuring = SignalTest;

TEST_F(Measuring, EveryWindowReadsAToneBetweenBins) {
    constexpr double length = 1000;
    for (const char* window : {"hann", "rect", "hamming", "blackman", "blackmanharris", "flattop",
                               "kaiser:3", "kaiser:14", "tukey:0.1", "tukey:0.6"})
        for (const double bin : {6.3, 40.0, 40.04, 40.25, 40.5, 40.83, 493.6})
            for (const int padding : {1, 4}) {
                SCOPED_TRACE(testing::Message() << window << ' ' << bin << ' ' << padding);
                const Signal tone =
                    signalOf(1000, [&](double n) { return 5 + 20 * sine(bin * (n / length + 1)); });
                const auto peaks = peaksOf(
                    measureSpectrum(Trace(tone.channels[0]), 1,
                                    {.window = parseWindow(window), .padding = padding}, job));
                ASSERT_EQ(peaks.size(), 1U) << "side lobes are not peaks";
                EXPECT_NEAR(peaks[0].frequency * length, bin, 0.01);
                EXPECT_NEAR(20 * std::log10(peaks[0].amplitude / 20), 0, 0.05);
            }
}

TEST_F(Measuring, AveragedSegmentsReadAToneBetweenBins) {
    for (const char* window : {"hann", "rect", "blackmanharris", "flattop", "tukey:0.3"})
        for (const double bin : {100.0, 100.1, 100.37, 100.5}) {
            SCOPED_TRACE(testing::Message() << window << ' ' << bin);
            const Signal tone = signalOf(8000, [&](double n) { return 3 * sine(bin * n / 512); });
            const auto peaks = peaksOf(measureSpectrum(
                Trace(tone.channels[0]), 1, {.window = parseWindow(window), .segment = 512}, job));
            EXPECT_NEAR(peaks.at(0).frequency * 512, bin, 0.01);
            EXPECT_NEAR(20 * std::log10(peaks[0].amplitude / 3), 0, 0.05);
        }
}

TEST_F(Measuring, AComplexToneHasOneSignedPeak) {
    Signal signal = signalOf(777, [](double n) { return 2 * sine(-0.1234 * n + 0.25); });
    signal.channels[0].imaginary =
        signalOf(777, [](double n) { return 2 * sine(-0.1234 * n); }).channels[0].samples;
    const auto peaks = peaksOf(measureSpectrum(Trace(signal.channels[0]), rateOf(signal), {}, job));
    ASSERT_EQ(peaks.size(), 1U);
    EXPECT_NEAR(peaks[0].frequency, -0.1234, 1e-6);
    EXPECT_NEAR(peaks[0].amplitude, 2, 1e-4);
}

TEST_F(Measuring, TwoWholeCyclesShowAFaintThirdHarmonic) {
    const Signal signal =
        signalOf(1000, [](double n) { return sine(n / 500) + 0.003 * sine(3 * n / 500); });
    const auto peaks = peaksOf(measureSpectrum(Trace(signal.channels[0]), rateOf(signal), {}, job));
    ASSERT_EQ(peaks.size(), 2U);
    EXPECT_NEAR(peaks[1].frequency, 0.006, 1e-5);
    EXPECT_NEAR(peaks[1].amplitude, 0.003, 1e-5);
}

TEST_F(Measuring, WeakHarmonicsAreListedAmongStrongOnes) {
    const Signal signal = signalOf(600, [](double n) {
        double sum = 0;
        for (int k = 1; k <= 18; ++k)
            sum += (k % 2 == 0 ? 0.02 : 1.0 / k) * sine(k * n / 120);
        return sum;
    });
    EXPECT_EQ(peaksOf(measureSpectrum(Trace(signal.channels[0]), rateOf(signal), {}, job)).size(),
              18U);
}

TEST_F(Measuring, AConstantHasNoPeaks) {
    for (const std::size_t count : {1, 2, 3, 100})
        EXPECT_TRUE(
            peaksOf(measureSpectrum(Trace(signalOf(count, [](double) { return 0.3; }).channels[0]),
                                    1, {}, job))
                .empty());
}

TEST_F(Measuring, AStretchHasItsOwnSpectrumAndPhase) {
    const Signal signal =
        signalOf(2000, [](double n) { return n < 1000 ? sine(0.1 * n) : 4 + 2 * sine(0.2 * n); });
    const Spectrum spectrum = measureSpectrum(traceOf(signal), 50, {}, job, {1000, 1500});
    const std::size_t bin = spectrum.nearestBin(10);
    EXPECT_NEAR(spectrum.value(bin, SpectrumScale::Amplitude), 2, 1e-5);
    EXPECT_NEAR(spectrum.phase(bin), -std::numbers::pi / 2, 1e-5);
    EXPECT_NEAR(spectrum.removedMean.real(), 4, 1e-6);
    EXPECT_DOUBLE_EQ(spectrum.resolution(), 0.1);
    EXPECT_NEAR(spectrum.noiseBandwidth, 0.15, 1e-12);
}

TEST_F(Measuring, AStretchHasItsOwnBandRms) {
    const Signal signal = signalOf(8000, [](double n) {
        return n < 3000 ? 9 * sine(0.1 * n) : 3 * sine(0.1003 * n) + 5 * sine(0.3 * n);
    });
    const Stretch stretch{3000, 8000};
    EXPECT_NEAR(measureBandRms(traceOf(signal), stretch, 0.05, 0.2, job), 3 / std::sqrt(2.0), 1e-3);
    EXPECT_NEAR(measureBandRms(traceOf(signal), stretch, 0, 0.5, job), std::sqrt(17.0), 1e-3);
}

TEST_F(Measuring, DistortionFiguresMatchTheirDefinitions) {
    Noise noise;
    const double f = 0.01237;
    const Signal signal = signalOf(50000, [&](double n) {
        return 1 + sine(f * n) + 1e-3 * sine(2 * f * n) + 2e-3 * sine(3 * f * n) + 1e-5 * noise();
    });
    const TonePurity found = measurePurity(traceOf(signal), 1, job).value();
    EXPECT_NEAR(found.fundamental, f, 1e-7);
    EXPECT_NEAR(found.thd, 10 * std::log10(5e-6), 0.02);
    EXPECT_NEAR(found.snr, 10 * std::log10(0.5 / 1e-10), 0.3);
    EXPECT_NEAR(found.sinad, -10 * std::log10(5e-6 + 2e-10), 0.02);
    EXPECT_NEAR(found.sfdr, -20 * std::log10(2e-3), 0.02);
    for (const std::size_t count : {150, 162, 300, 700, 1040, 1100}) {
        const TonePurity brief = measurePurity(traceOf(signal), 1, job, {0, count}).value();
        EXPECT_NEAR(brief.fundamental, f, 1e-6) << count;
        EXPECT_NEAR(brief.thd, found.thd, 0.05) << count;
        EXPECT_NEAR(brief.snr, found.snr, 1.5) << count;
        EXPECT_NEAR(brief.sfdr, found.sfdr, 0.05) << count;
    }
    EXPECT_FALSE(measurePurity(traceOf(signal), 1, job, {0, 90})) << "about one cycle";
}

TEST_F(Measuring, DelayIsFoundBetweenSamples) {
    const auto burst = [](double n) {
        return std::exp(-std::pow((n - 900) / 150, 2)) * sine(0.05 * n + 1e-4 * n * n);
    };
    const Signal first = signalOf(2000, burst);
    for (const double delay : {0.0, 12.3, -150.5})
        for (const double gain : {3.0, -0.5}) {
            const Signal second =
                signalOf(2000, [&](double n) { return 7 + gain * burst(n - delay); });
            const Delay found = measureDelay(traceOf(first), traceOf(second), job).value();
            EXPECT_NEAR(found.samples, delay, 0.01);
            EXPECT_NEAR(found.correlation, std::copysign(1, gain), 0.001);
        }
}

TEST_F(Measuring, AFewCyclesGiveTheirTrueDelay) {
    const Signal first = signalOf(2000, [](double n) { return sine(n / 870); });
    for (const double delay : {3.4, -61.0, 200.0}) {
        const Signal second = signalOf(2000, [&](double n) { return sine((n - delay) / 870); });
        EXPECT_NEAR(measureDelay(traceOf(first), traceOf(second), job).value().samples, delay, 0.2);
    }
}

TEST(Envelope, IsExactOnAnyStretch) {
    Noise noise;
    const Signal signal = signalOf(70001, [&](double) { return noise(); });
    const Envelope envelope(traceOf(signal), 0);
    const std::vector<float>& samples = signal.channels[0].samples;
    std::mt19937 random(5);
    for (int trial = 0; trial < 300; ++trial) {
        const std::size_t begin = trial == 0 ? 0 : random() % samples.size();
        const std::size_t end = trial < 9 ? samples.size() : begin + 1 + random() % (70001 - begin);
        const auto [low, high] = std::minmax_element(samples.data() + begin, samples.data() + end);
        EXPECT_EQ(envelope.extremes({begin, end}).low, *low);
        EXPECT_EQ(envelope.extremes({begin, end}).high, *high);
    }
}

TEST_F(Measuring, ASpectrogramKeepsAShortBurstAndItsLevel) {
    const Signal signal = signalOf(200000, [](double n) {
        return 9 + (n > 151000 && n < 151600 ? 0.1 * sine(0.375 * n) : 0);
    });
    const Spectrogram found = measureSpectrogram(
        traceOf(signal), {.lastSample = 200000, .columns = 10, .rows = 10, .frameLength = 256},
        job);
    EXPECT_NEAR(found.at(7, 2), -20, 0.01);
    EXPECT_EQ(found.highest, found.at(7, 2));
    EXPECT_LT(found.at(6, 2), -100);
    EXPECT_LT(found.at(3, 9), -100) << "the mean is not shown";
}

TEST(AudioStream, KeepsPitchAtAnotherRateAndDropsWhatCannotBePlayed) {
    const Signal signal = signalOf(4000, [](double n) { return 0.4 * sine(0.02 * n); });
    const Signal shrill = signalOf(4000, [](double n) { return sine(0.4 * n); });
    std::vector<float> frames(600);
    for (const double step : {0.17, 1.0, 4.0}) {
        AudioStream stream({{traceOf(signal)}}, step, 2);
        double position = 500;
        // The first block holds the resampler's start.
        for (int block = 0; block < 2; ++block)
            position = stream.render(position, frames);
        EXPECT_NEAR(position, 500 + 600 * step, 1e-9);
        for (std::size_t i = 0; i < frames.size(); ++i)
            ASSERT_NEAR(frames[i], 0.4 * sine(0.02 * (500 + step * (300 + std::floor(0.5 * i)))),
                        1e-3);
    }
    AudioStream({{traceOf(shrill)}}, 4, 1).render(1000, frames);
    EXPECT_LT(*std::max_element(frames.begin() + 150, frames.end()), 1e-3);
}

TEST(SignalAxes, SlowClocksReadInDaysOrYears) {
    const auto axesAt = [](double step) {
        return SignalAxes(signalOf(
            3000, [](double) { return 0; }, 1 / step));
    };
    EXPECT_EQ(axesAt(1e-6).frequencyText(2500), "2.5 kHz");
    EXPECT_EQ(axesAt(3600).frequencyText(axesAt(3600).rate), "24 cycles/day");
    EXPECT_EQ(axesAt(86400).shortFrequencyText(axesAt(86400).rate), "365.25 /year");
    EXPECT_DOUBLE_EQ(axesAt(3600).sampling.toNative({12, "hours"}), 2);
    Signal dated = signalOf(
        3000, [](double) { return 0; }, 1 / 86400.0);
    dated.start = 946684800;
    EXPECT_NEAR(SignalAxes(dated).timeStart, 2000, 0.01);
}

} // namespace
} // namespace phasor::test
