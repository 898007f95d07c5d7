// Whole jobs, done as in the window.

#include "tests/ui/signal/signal_window.h"
#include "ui/workspaces/measurement_pane.h"

#include <QFile>
#include <gmock/gmock.h>
#include <numbers>
#include <random>

namespace phasor::test {
namespace {

using testing::HasSubstr;

QString tableOf(const SignalWindow& ui, const QString& name, const QString& heading, int rows,
                const std::function<QList<double>(int)>& row) {
    QFile file(ui.scratch(name));
    EXPECT_TRUE(file.open(QIODevice::WriteOnly));
    file.write(heading.toUtf8() + '\n');
    for (int i = 0; i < rows; ++i) {
        QStringList cells;
        for (const double value : row(i))
            cells << QString::number(value, 'g', 12);
        file.write(cells.join(',').toUtf8() + '\n');
    }
    return file.fileName();
}

double cycle(double turns) {
    return std::sin(2 * std::numbers::pi * turns);
}

TEST(SignalJobs, AHammerTestShowsItsLanesAndItsMode) {
    SignalWindow ui;
    ui.open(tableOf(ui, "hammer.csv", "time (s),force (N),a (g)", 4096, [](int i) {
        const double since = (i - 100) / 2048.0;
        return QList<double>{i / 2048.0, i == 100 ? 80.0 : 0.0,
                             since > 0 ? std::exp(-0.02 * 2 * std::numbers::pi * 150 * since) *
                                             cycle(150 * since)
                                       : 0};
    }));
    EXPECT_EQ(ui.waveform().yAxis->range(), QCPRange(0, 2));
    ui.pick("Measurement", "Envelope Spectrum");
    ui.choose({"Tools", "Measure", "Frequency Response"});
    const auto& modes = ui.named<QTreeWidget>("Measured values");
    ASSERT_EQ(modes.topLevelItemCount(), 1);
    EXPECT_NEAR(modes.topLevelItem(0)->text(0).toDouble(), 150, 0.1);
    EXPECT_NEAR(modes.topLevelItem(0)->text(1).toDouble(), 0.02, 5e-4);
    ui.named<PlotView>("Magnitude").setUserRange(ui.named<PlotView>("Magnitude").xAxis, {100, 200});
    ui.settle();
    EXPECT_EQ(ui.named<PlotView>("Coherence").xAxis->range(), QCPRange(100, 200));
    ui.click("Close this measurement");
    EXPECT_TRUE(ui.spectrum().isVisible());
}

TEST(SignalJobs, AStarIsFoundOnceTheAxisHasItsUnit) {
    SignalWindow ui;
    std::mt19937 random(1);
    double day = 52000;
    ui.open(tableOf(ui, "star.csv", "t,mag", 200, [&](int) {
        day += std::uniform_real_distribution(0.02, 4.0)(random);
        return QList<double>{day, 15 + 0.2 * cycle(day / 0.25) +
                                      std::normal_distribution(0.0, 0.02)(random)};
    }));
    ui.type("Axis unit", "d");
    EXPECT_THAT(ui.peak(0, 1), testing::EndsWith(" hours"));
    EXPECT_NEAR(std::stod(ui.peak(0, 1)), 6, 1e-3);
    EXPECT_EQ(ui.peak(1, 0), "");
    ui.choose({"Tools", "Measure", "Folded into One Period"});
    EXPECT_EQ(ui.named<PlotView>("mag").graph(0)->dataCount(), 400);
}

TEST(SignalJobs, ASensorIsCalibratedAndIntegrated) {
    SignalWindow ui;
    ui.open(tableOf(ui, "motor.csv", "time (s),CH1 (V)", 4000, [](int i) {
        return QList<double>{i / 1000.0, 0.1 * cycle(50 * i / 1000.0)};
    }));
    ui.click("Name, unit and sensitivity");
    ui.type("Sensitivity", "100 mV/g");
    EXPECT_EQ(ui.peak(0, 1), "1 g");
    ui.click("Vibration and sound");
    ui.pick("Integrate", "Once: velocity");
    ui.type("Shaft speed", "1500 rpm");
    EXPECT_EQ(ui.peak(0, 1), "2.00×");
    EXPECT_NEAR(std::stod(ui.peak(0, 2)), 31.22, 0.02);
    EXPECT_THAT(ui.reading("AC RMS"), HasSubstr("22.07 mm/s"));

    const QJsonObject state = ui.tab().viewState();
    ui.pick("Integrate", "No");
    ui.tab().restoreViewState(state);
    ui.settle();
    EXPECT_THAT(ui.reading("AC RMS"), HasSubstr("mm/s"));
    ui.press(QKeySequence::Undo);
    EXPECT_THAT(ui.reading("AC RMS"), HasSubstr("V·s"));
}

TEST(SignalJobs, NoiseIsAveragedAsFarAsThePeaksAllow) {
    for (const double apart : {100.0, 0.05}) {
        SignalWindow ui;
        std::mt19937 random(2);
        ui.open(tableOf(ui, "noise.csv", "time (s),v", 1 << 16, [&](int i) {
            return QList<double>{i / 1000.0, cycle(0.1 * i) + cycle((100 + apart) * i / 1000) +
                                                 std::normal_distribution(0.0, 0.1)(random)};
        }));
        EXPECT_NEAR(std::abs(std::stod(ui.peak(0, 0)) - std::stod(ui.peak(1, 0))), apart, 0.02);
        EXPECT_EQ(ui.exported("Spectrum as Numbers").length(), apart > 1 ? 513U : 32769U);
    }
}

TEST(SignalJobs, AComparedFileIsMeasuredToo) {
    SignalWindow ui;
    const auto run = [&](const QString& name, double gain) {
        return tableOf(ui, name, "time (s),v (V)", 2000, [gain](int i) {
            return QList<double>{i / 1000.0, gain * cycle(0.05 * i)};
        });
    };
    ui.open(run("before.csv", 1));
    ui.click("Compare with a File");
    ui.answerFileDialog(run("after.csv", 3));
    ui.pick("Measured channel", "after.csv");
    EXPECT_EQ(ui.peak(0, 1), "3 V");
    EXPECT_EQ(ui.reading("AC RMS"), "2.121 V");
    EXPECT_EQ(ui.exported("Spectrum as Numbers").channels.size(), 2U);
    const Signal apart = ui.exported("Difference of Spectra");
    EXPECT_NEAR(apart.channels[0].value(12), 9.54, 0.01);
}

TEST(SignalJobs, LimitsAreTypedAndASelectionIsKept) {
    SignalWindow ui;
    ui.open(tableOf(ui, "tone.csv", "time (s),v", 4000, [](int i) {
        return QList<double>{i / 1000.0, cycle(0.05 * i)};
    }));
    ui.choose({"View", "Spectrogram's Limits and Colours"});
    ui.named<QLineEdit>("Frequency to").setText("0.2 kHz");
    ui.named<QLineEdit>("Colours from").setText("10");
    ui.named<QLineEdit>("Colours to").setText("-40");
    ui.click("OK");
    ui.named<QLineEdit>("Colours from").setText("-70");
    ui.click("OK");
    EXPECT_EQ(ui.spectrogram().yAxis->range().upper, 200);
    EXPECT_EQ(ui.tab().viewState()["colours"], QJsonArray({-70, -40}));

    ui.dragAcross(ui.waveform(), 1, 3);
    ui.choose({"Tools", "Crop to the Selection"});
    const Signal kept = ui.exported("Result");
    EXPECT_NEAR(kept.start, 1, 0.02);
    EXPECT_NEAR(static_cast<double>(kept.length()), 2000, 30);
}

} // namespace
} // namespace phasor::test
