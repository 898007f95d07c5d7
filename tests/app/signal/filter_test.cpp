#include "app/pipeline/signal/filter_signal.h"
#include "app/steps/denoise/noise.h"

#include "app/pipeline/signal/signal_preview.h"
#include "app/steps/mask/signal/linear_filter.h"
#include "tests/app/signal/signal_fixture.h"
#include "tests/support/recipes.h"

namespace phasor::test {
namespace {

using Filtering = SignalTest;

Step lowPass(double cutoff, Rolloff rolloff = {}) {
    return {Band{.high = {cutoff}, .rolloff = rolloff}};
}

Recipe denoising() {
    return {{{Denoise()}}};
}

TEST_F(Filtering, SmoothShapesComeThroughALowPassAtBothEnds) {
    const std::map<std::string, std::function<double(double)>> shapes = {
        {"parabola", [](double u) { return u * u; }},
        {"decay", [](double u) { return std::exp(-5 * u); }},
        {"step", [](double u) { return 0.5 + 0.5 * std::tanh(20 * (u - 0.4)); }},
        {"wave", [](double u) { return 0.5 * sine(3.3 * u + 0.1); }}};
    for (const auto& named : shapes)
        for (const double level : {0.0, 0.01}) {
            Noise noise;
            const auto shape = [&](double n) { return named.second(n / 2000); };
            const Signal noisy =
                signalOf(2000, [&](double n) { return shape(n) + level * noise(); });
            const Signal result = test::resultOf<Signal>({{lowPass(0.01)}}, noisy, job);
            EXPECT_LT(largest(difference(result, signalOf(2000, shape))), 0.01)
                << named.first << " with noise " << level;
        }
}

TEST_F(Filtering, APreviewOfALongSignalShowsWhatTheMaskLeaves) {
    const auto slow = [](double n) { return 0.3 * sine(0.002 * n); };
    const auto fast = [](double n) { return sine(0.21 * n); };
    const auto tones = [&](double n) { return n < 1'500'000 ? slow(n) : fast(n); };
    const auto data = std::make_shared<const Data>(signalOf(3'000'000, tones));
    const SignalTraces original({data, &std::get<Signal>(*data)}, nullptr, job);
    Pipeline pipeline(data);
    const Recipe recipe{{lowPass(0.02)}};

    const SignalPreview close =
        previewOf(pipeline, recipe, original, {1'400'000, 1'600'000}, job).value();
    EXPECT_EQ(close.first, 1'400'000);
    for (const std::size_t n : {0, 12'345, 90'000})
        EXPECT_NEAR(close.traces->trace(0).at(n), slow(1'400'000.0 + static_cast<double>(n)), 1e-4);
    EXPECT_NEAR(close.traces->envelope(0).extremes({110'000, 200'000}).high, 0, 1e-4);

    const SignalPreview all = previewOf(pipeline, recipe, original, {}, job).value();
    const std::size_t size = all.traces->signal().length();
    EXPECT_DOUBLE_EQ(all.step * static_cast<double>(size), 3e6);
    EXPECT_NEAR(all.traces->envelope(0).extremes({0, size / 2 - 40}).high, 0.3, 0.01);
    EXPECT_NEAR(all.traces->envelope(0).extremes({size / 2 + 40, size}).high, 0, 0.01);
    EXPECT_FALSE(previewOf(pipeline, denoising(), original, {}, job));
}

TEST_F(Filtering, ANotchTakesAToneRightUpToTheEnds) {
    for (const std::size_t count : {300, 5000, 400000}) {
        const auto kept = [](double n) { return 0.5 * sine(0.031 * n) + 2; };
        const Signal mixed = signalOf(count, [&](double n) { return kept(n) + sine(0.1234 * n); });
        const Signal result = test::resultOf<Signal>({{{Notch{{0.1234}}}}}, mixed, job);
        EXPECT_LT(largest(difference(result, signalOf(count, kept))), 0.01) << count;
    }
}

TEST_F(Filtering, ACombTakesAsManyHarmonicsAsAsked) {
    const auto harmonics = [](int first) {
        return signalOf(4000, [first](double n) {
            double sum = sine(0.075 * n);
            for (int k = first; k <= 9; ++k)
                sum += sine(0.05 * k * n) / k;
            return sum;
        });
    };
    for (const int count : {0, 1, 3}) {
        const Signal result =
            test::resultOf<Signal>({{{Comb{{0.05}, {0.004}, count}}}}, harmonics(1), job);
        EXPECT_LT(largest(difference(result, harmonics(count == 0 ? 10 : count + 1))), 1e-3);
    }
}

TEST_F(Filtering, BlocksGiveTheSameResultAsOnePiece) {
    Noise noise;
    const auto value = [&](double n) { return noise() + sine(0.01 * n) + 1e-5 * n; };
    Signal signal = signalOf(500001, value);
    const Step band{Band{Band::Type::BandStop, {0.001}, {0.3}}};
    const std::vector<std::vector<Step>> cases = {{lowPass(0.4, {Rolloff::Curve::Gaussian})},
                                                  {band},
                                                  {{Comb{{0.01}, {1e-4}}}},
                                                  {{Notch{{0.01}}}}};
    for (const bool complex : {false, true}) {
        if (complex)
            signal.channels[0].imaginary = signalOf(500001, value).channels[0].samples;
        for (const std::vector<Step>& filters : cases) {
            const SignalGain gain(filters, signal);
            ResidentSignal whole(signal, Border::Auto, ResidentSignal::marginFor(signal, gain),
                                 job);
            Signal blocks = signal;
            filterInBlocks(blocks, gain, Border::Auto, job);
            EXPECT_LT(largest(difference(blocks, whole.filtered(gain, job))), 2e-5)
                << filters[0].title().toStdString() << (complex ? ", complex" : "");
        }
    }
}

TEST_F(Filtering, KeptStagesNeverGoStale) {
    Noise noise;
    const Signal signal = signalOf(3000, [&](double n) { return sine(0.02 * n) + 0.3 * noise(); });
    const std::vector<std::function<void(Recipe&)>> changes = {
        [](Recipe& r) { r.steps = {lowPass(0.1)}; },
        [](Recipe& r) { r.steps = {lowPass(0.2)}; },
        [](Recipe& r) { r.border = Border::Periodic; },
        [](Recipe& r) { r.add({Denoise()}, Kind::Signal); },
        [](Recipe& r) { r.steps[0].strength = 0.5; },
        [&](Recipe& r) {
            r.steps[0].action = learnNoise(signal, {0, 900}, job);
        },
        [](Recipe& r) {
            r.steps.push_back({Erase{100, 900, {0.01}, {0.1}, Erase::Unit::Samples}});
        },
        [](Recipe& r) { r.steps[2].inverted = true; },
        [](Recipe& r) { r = {}; }};
    Pipeline live(std::make_shared<Data>(signal));
    Recipe recipe;
    for (const auto& change : changes) {
        const Signal before = std::get<Signal>(*live.result(recipe, job));
        change(recipe);
        const Signal after = std::get<Signal>(*live.result(recipe, job));
        EXPECT_EQ(largest(difference(after, test::resultOf<Signal>(recipe, signal, job))), 0);
        EXPECT_GT(largest(difference(after, before)), 1e-3);
    }
}

TEST_F(Filtering, ErasingTakesOnlyItsRectangle) {
    const auto kept = [](double n) { return 100 + sine(0.05 * n); };
    const Signal mixed = signalOf(
        20000, [&](double n) { return kept(n) + sine(0.2 * n); }, 1000);
    Step erase{Erase{5, 9, {150, "Hz"}, {250, "Hz"}}};
    const Signal result = test::resultOf<Signal>({{erase}}, mixed, job);
    EXPECT_LT(largest(difference(result, signalOf(20000, kept)), {5300, 8700}), 1e-3);
    EXPECT_EQ(largest(difference(result, mixed), {0, 4500}), 0);
    EXPECT_EQ(largest(difference(result, mixed), {9500}), 0);

    erase.inverted = true;
    const Signal only = test::resultOf<Signal>({{erase}}, mixed, job);
    EXPECT_NEAR(rms(traceOf(only), {5300, 8700}), std::sqrt(0.5), 1e-3);
    EXPECT_LT(largest(traceOf(only), {9500}), 1e-3);
}

TEST_F(Filtering, ErasingEverythingLeavesNoSeamBetweenBatches) {
    Noise noise;
    const Signal signal = signalOf(400000, [&](double) { return noise(); });
    const Signal result = test::resultOf<Signal>(
        {{{Erase{0, 400000, {0}, {0.5}, Erase::Unit::Samples}}}}, signal, job);
    EXPECT_LT(largest(traceOf(result)), 1e-5);
}

TEST_F(Filtering, LearntNoiseIncludesASteadyWhine) {
    Noise noise;
    const auto note = [](double n) {
        return n > 20000 ? sine(0.03 * n) * std::pow(sine((n - 20000) / 20000), 2) : 0;
    };
    const Signal clean = signalOf(60000, note);
    const Signal noisy =
        signalOf(60000, [&](double n) { return note(n) + 0.1 * noise() + 0.2 * sine(0.21 * n); });
    Recipe recipe = denoising();
    EXPECT_NEAR(rms(difference(test::resultOf<Signal>(recipe, noisy, job), clean)),
                0.2 / std::sqrt(2), 0.01)
        << "an estimate keeps tones";
    recipe.steps[0].action = learnNoise(noisy, {0, 15000}, job);
    EXPECT_LT(rms(difference(test::resultOf<Signal>(recipe, noisy, job), clean)), 0.02);
    EXPECT_THROW(learnNoise(noisy, {10, 20}, job), Error);
    recipe.steps[0].as<Denoise>()->noise.pop_back();
    EXPECT_THROW(test::resultOf<Signal>(recipe, noisy, job), Error);
}

TEST_F(Filtering, TinyAndConstantSignalsStayFinite) {
    Recipe recipe = denoising();
    recipe.steps = {{Band{.automatic = true}},
                    {Comb{{0.2}}},
                    {Erase{0, 1, {0.3}, {0.4}, Erase::Unit::Samples}}};
    for (const std::size_t count : {1, 2, 3, 5, 17, 64, 100})
        for (const double slope : {0.0, 0.1}) {
            const Signal signal = signalOf(count, [&](double n) { return 2 + slope * n; });
            EXPECT_LT(largest(traceOf(test::resultOf<Signal>(recipe, signal, job))), 20) << count;
        }
}

TEST_F(Filtering, CanBeCancelledAndResumed) {
    const Signal signal = signalOf(5000, [](double n) { return sine(0.1 * n) + sine(0.3 * n); });
    Recipe recipe = denoising();
    recipe.steps.push_back(lowPass(0.2));
    const Signal expected = test::resultOf<Signal>(recipe, signal, job);
    for (int allowed = 0; allowed < 20; allowed += 3) {
        SignalFilter live(signal);
        int checks = 0;
        Job impatient(device, {.isCancelled = [&] { return ++checks > allowed; }});
        EXPECT_THROW(live.apply(recipe, impatient), Cancelled) << allowed;
        EXPECT_EQ(largest(difference(live.apply(recipe, job), expected)), 0);
    }
}

} // namespace
} // namespace phasor::test
