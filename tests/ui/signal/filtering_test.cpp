#include "tests/support/corpus.h"
#include "tests/ui/signal/signal_window.h"

#include <QSignalSpy>

#include <latch>

namespace phasor::test {
namespace {

using testing::HasSubstr;

double slowTone(double n) {
    return 2 * sine(20 * n / 1000);
}

/// 4 s at 1 kHz: 2 V at 20 Hz, and 1 V at 300 Hz.
Signal twoTones() {
    return volts(signalOf(
        4000, [](double n) { return slowTone(n) + sine(300 * n / 1000); }, 1000));
}

TEST(LongSignal, TheSpectrogramRestsWhileItsResultIsAwaited) {
    SignalWindow ui;
    ui.open(signalOf(2'200'000, slowTone, 1000));
    std::latch released(1);
    ui.tab()
        .addLane("Holding the worker")
        .run([&](Job&) { return released.wait(), 0; }, [](int) {});
    const QSignalSpy replots(&ui.spectrogram(), &QCustomPlot::afterReplot);
    ui.tab().document().addStep(Band{.high = {100, "Hz"}});
    for (int turn = 0; turn < 50; ++turn)
        QCoreApplication::processEvents();
    EXPECT_LE(replots.size(), 3);
    released.count_down();
    ui.settle();
}

TEST(SignalFiltering, TheGainIsDrawnOnThePlotsOwnScale) {
    SignalWindow ui;
    ui.open(twoTones());
    ui.tab().document().addStep(Band{.high = {100, "Hz"}});
    ui.settle();
    // The curve is thin, and blends with what it crosses.
    const QImage picture = ui.spectrum().grab().toImage();
    const auto levelAt = [&](double frequency) {
        const QRect area = ui.spectrum().axisRect()->rect();
        const auto distance = [&](int row) {
            const QColor own = picture.pixelColor(ui.at(ui.spectrum(), frequency).x(), row);
            const QColor& mask = theme().mask;
            return std::hypot(own.red() - mask.red(), own.green() - mask.green(),
                              own.blue() - mask.blue());
        };
        int nearest = area.top();
        for (int row = area.top(); row < area.bottom(); ++row)
            nearest = distance(row) < distance(nearest) ? row : nearest;
        return ui.spectrum().yAxis->pixelToCoord(nearest);
    };
    const auto drop = [&](double frequency) {
        return levelAt(frequency) - ui.spectrum().yAxis->pixelToCoord(ui.spectrum().rowOfGain(1));
    };
    EXPECT_NEAR(drop(200), -20 * std::log10(1 + std::pow(2, 8)), 3);
    EXPECT_NEAR(drop(400), -20 * std::log10(1 + std::pow(4, 8)), 3);
}

TEST(SignalFiltering, ABandIsDraggedOutOnOneSideOfAComplexSignal) {
    Signal signal = signalOf(
        4000, [](double n) { return sine(0.1 * n + 0.25) + sine(-0.103 * n + 0.25); }, 1000);
    signal.channels[0].imaginary =
        signalOf(4000, [](double n) { return sine(0.1 * n) + sine(-0.103 * n); })
            .channels[0]
            .samples;
    SignalWindow ui;
    ui.open(signal);
    ui.press(Qt::Key_B);
    ui.dragAcross(ui.spectrum(), -150, -70);
    EXPECT_NEAR(std::get<Band>(ui.steps().at(0).action).low.value, -150, 4);
    EXPECT_NEAR(std::stod(ui.peak(0, 0)), -103, 0.01);
    EXPECT_EQ(ui.peak(1, 0), "");
}

class OnEachEngine : public testing::TestWithParam<gpu::Engine> {};

TEST_P(OnEachEngine, ALowPassIsDrawnDraggedExportedAndUndone) {
    SignalWindow ui(GetParam());
    ui.open(twoTones());
    EXPECT_NEAR(ui.drawnTop(ui.spectrum(), 300, theme().accent), 0, 1.5);

    ui.press(Qt::Key_L);
    ui.clickAt(ui.spectrum(), 400);
    ui.dragAcross(ui.spectrum(), 400, 80);
    ASSERT_EQ(ui.steps().size(), 1U);
    const double cutoff = std::get<Band>(ui.steps()[0].action).high.value;
    EXPECT_NEAR(cutoff, 80, 2);
    EXPECT_NEAR(ui.drawnTop(ui.spectrum(), 300, theme().accent),
                -20 * std::log10(1 + std::pow(300 / cutoff, 8)), 2);
    EXPECT_NEAR(ui.drawnTop(ui.waveform(), 2.0125, theme().accent), 2, 0.1);
    EXPECT_LT(largest(difference(ui.exported("Result"), signalOf(4000, slowTone))), 2e-3);
    EXPECT_NEAR(rms(traceOf(ui.exported("Removed Part"))), std::sqrt(0.5), 1e-3);

    ui.press(Qt::CTRL | Qt::Key_Z);
    EXPECT_NEAR(std::get<Band>(ui.steps()[0].action).high.value, 400, 2) << "a drag is one step";
    ui.press(Qt::CTRL | Qt::Key_Z);
    EXPECT_LT(largest(difference(ui.exported("Result"), twoTones())), 1e-6);
    EXPECT_NEAR(ui.drawnTop(ui.waveform(), 2.0125, theme().accent), 2.9, 0.15);
    EXPECT_THAT(ui.notices(), testing::IsEmpty());
}

TEST_P(OnEachEngine, ARealEcgGoesFromOpenToExport) {
    SKIP_WITHOUT_CORPUS();
    SignalWindow ui(GetParam());
    ui.open(corpusFile("signals/ecg_50hz_hum.dat"), {.rate = 1000});
    EXPECT_NEAR(std::stod(ui.peak(0, 0)), 50, 0.1);
    const Signal before = ui.exported("Spectrum as Numbers");
    ui.click("Remove Hum");
    const Signal after = ui.exported("Spectrum as Numbers");
    EXPECT_GT(before.channels[0].value(500) - after.channels[0].value(500), 30);
    EXPECT_NEAR(before.channels[0].value(100), after.channels[0].value(100), 0.01);
    EXPECT_EQ(ui.exported("Result").length(), 10001U);
    EXPECT_FALSE(QImage(ui.exportAs("Spectrum as Figure", "spectrum.png")).isNull());
}

INSTANTIATE_TEST_SUITE_P(Signals, OnEachEngine,
                         testing::Values(gpu::Engine::Cpu, gpu::Engine::Compute,
                                         gpu::Engine::Fragment));

TEST(SignalFiltering, ANotchSnapsToAPeakAndItsHandlesMoveIt) {
    SignalWindow ui;
    ui.open(twoTones());
    ui.press(Qt::Key_N);
    ui.clickAt(ui.spectrum(), 304);
    const auto notch = [&] { return std::get<Notch>(ui.steps().at(0).action); };
    EXPECT_EQ(notch().frequency, (Frequency{300, "Hz"}));
    EXPECT_LT(largest(difference(ui.exported("Result"), signalOf(4000, slowTone))), 2e-3);

    ui.press(Qt::Key_Escape);
    const QPoint handle(ui.at(ui.spectrum(), 300).x() + 7, qRound(ui.spectrum().rowOfGain(0.5)));
    ui.drag(&ui.spectrum(), handle, ui.at(ui.spectrum(), 340));
    EXPECT_NEAR(notch().width.value, 80, 3);
    ui.dragAcross(ui.spectrum(), 300, 150);
    EXPECT_NEAR(notch().frequency.value, 150, 2);
    EXPECT_EQ(ui.tab().document().undoStack().count(), 3);
}

TEST(SignalFiltering, BandsAreDraggedOutAndTyped) {
    SignalWindow ui;
    ui.open(twoTones());
    ui.press(Qt::Key_B);
    ui.dragAcross(ui.spectrum(), 100, 480);
    EXPECT_THAT(ui.peak(0, 0), HasSubstr("300"));
    ui.type("From", "2");
    ui.type("To", "0.08 kHz");
    EXPECT_LT(largest(difference(ui.exported("Result"), signalOf(4000, slowTone))), 2e-3);

    ui.pick("Shown", "Removed part");
    EXPECT_THAT(ui.peak(0, 0), HasSubstr("300"));
    EXPECT_NEAR(ui.drawnTop(ui.waveform(), 2, theme().removed), 0.95, 0.06);
    ui.press(Qt::Key_2);
    EXPECT_EQ(ui.peak(1, 1), "1 V");
}

TEST(SignalFiltering, ARectangleOfTheSpectrogramIsErased) {
    SignalWindow ui;
    ui.open(twoTones());
    PlotView& plot = ui.spectrogram();
    const auto lightness = [&](double time) {
        return plot.grab().toImage().pixelColor(ui.at(plot, time, 300)).lightness();
    };
    const int lit = lightness(2);
    ui.press(Qt::Key_E);
    ui.drag(&plot, ui.at(plot, 1, 400), ui.at(plot, 3, 200));
    EXPECT_LT(lightness(2), lit / 3);
    EXPECT_NEAR(lightness(0.5), lit, 10);
    const Signal result = ui.exported("Result");
    EXPECT_LT(largest(difference(result, signalOf(4000, slowTone)), {1200, 2800}), 1e-3);
    EXPECT_LT(largest(difference(result, twoTones()), {3200}), 1e-6);

    ui.drag(&plot, ui.at(plot, 3, 300), ui.at(plot, 1.5, 300));
    EXPECT_NEAR(std::get<Erase>(ui.steps().at(0).action).to, 1.5, 0.03);
}

TEST(SignalFiltering, TheButtonsCleanANoisyNote) {
    Noise noise;
    const auto note = [](double n) {
        return n < 4000 ? 0 : sine(0.012 * n) * std::pow(sine(n / 8000), 2);
    };
    const Signal clean = signalOf(16000, note);
    SignalWindow ui;
    ui.open(signalOf(
        16000, [&](double n) { return note(n) + 0.1 * noise(); }, 8000));
    const auto error = [&] { return rms(difference(ui.exported("Result"), clean)); };

    ui.click("Remove Hum");
    EXPECT_THAT(ui.allNotices(), HasSubstr("No 50 or 60 Hz hum"));
    ui.click("Auto Low-pass");
    EXPECT_LT(error(), 0.03);
    EXPECT_THAT(ui.reading("Auto cut-off"), HasSubstr(" Hz"));
    ui.press(Qt::CTRL | Qt::Key_Z);
    ui.click("Denoise");
    EXPECT_LT(error(), 0.03);

    ui.dragAcross(ui.waveform(), 0.02, 0.48);
    ui.press(Qt::SHIFT | Qt::Key_D);
    EXPECT_FALSE(ui.tab().document().recipe().steps.at(0).as<Denoise>()->noise.empty());
    EXPECT_LT(error(), 0.03);
}

TEST(SignalFiltering, AMissingSoundOutputIsANotice) {
    SignalWindow ui;
    qputenv("PULSE_SERVER", "unix:" + ui.scratch("no-server").toUtf8());
    qputenv("ALSA_CONFIG_PATH", ui.scratch("no-configuration").toUtf8());
    ui.open(twoTones());
    EXPECT_EQ(ui.allNotices(), "");
    ui.click("Play");
    EXPECT_THAT(ui.allNotices(), HasSubstr("no sound output"));
}

TEST(SignalFiltering, TinyAndConstantSignalsTakeEveryTool) {
    SignalWindow ui;
    for (const std::size_t count : {1, 20}) {
        ui.open(signalOf(
            count, [](double) { return 2; }, 10));
        for (const Qt::Key tool :
             {Qt::Key_S, Qt::Key_C, Qt::Key_L, Qt::Key_N, Qt::Key_E, Qt::Key_D, Qt::Key_A}) {
            ui.press(tool);
            for (PlotView* plot : {&ui.waveform(), &ui.spectrogram(), &ui.spectrum()})
                ui.drag(plot, plot->rect().center(), plot->rect().center() + QPoint(60, 20), 2);
        }
        EXPECT_LT(largest(traceOf(ui.exported("Result", "out.npy"))), 10) << count;
    }
}

} // namespace
} // namespace phasor::test
