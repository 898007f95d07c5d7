#include "app/formats/write.h"
#include "tests/ui/signal/signal_window.h"

#include <QClipboard>

namespace phasor::test {
namespace {

using testing::HasSubstr;

std::string captionOf(const PlotView& plot) {
    return plot.accessibleDescription().toStdString();
}

TEST(SignalMeasuring, ANarrowPeakIsDrawnAtItsHeight) {
    SignalWindow ui;
    ui.open(signalOf(
        131072, [](double n) { return sine(1000 * n / 44100); }, 44100));
    ui.pick("Averaging", "None");
    PlotView& plot = ui.spectrum();
    ASSERT_LE(plot.width(), 600);
    ASSERT_FALSE(ui.named<QToolButton>("Logarithmic frequency").isChecked());
    plot.setUserRange(plot.yAxis, {-4, 1});
    ui.settle();
    EXPECT_NEAR(ui.drawnTop(plot, 1000, theme().accent), 0, 0.2);
}

TEST(SignalMeasuring, OneSampleOfAMillionIsDrawn) {
    SignalWindow ui;
    ui.open(signalOf(
        1 << 20, [](double n) { return n == 700001 ? 5 : 0; }, 1e6));
    EXPECT_NEAR(ui.drawnTop(ui.waveform(), 0.7, theme().accent), 5, 0.08);
}

TEST(SignalMeasuring, NumbersCarryTheirUnits) {
    Signal signal = signalOf(
        300, [](double n) { return 9.81 + 0.05 * sine(2 * n / 100); }, 100);
    signal.channels[0].unit = "m/s²";
    SignalWindow ui;
    ui.open(signal);
    EXPECT_EQ(ui.peak(0, 0), "2 Hz");
    EXPECT_EQ(ui.peak(0, 1), "0.05");
    EXPECT_EQ(captionOf(ui.spectrum()),
              "Resolution 333.3 mHz, Noise bandwidth 500 mHz, Removed mean 9.81 m/s²");
    EXPECT_EQ(ui.reading("AC RMS"), "0.03536 m/s²");
    EXPECT_EQ(ui.spectrum().yAxis->label(), "Level (dB re 1 m/s² peak)");
    ui.pick("Scale", "Density");
    EXPECT_EQ(ui.spectrum().yAxis->label(), "Power density ((m/s²)²/Hz)");
    ui.hover(ui.spectrum(), 2);
    EXPECT_EQ(ui.tab().statusText().toStdString(),
              "Peak at 2 Hz   period 500 ms   0.0025 (m/s²)²/Hz");

    ui.named<QTreeWidget>("Peaks").setFocus();
    ui.press(Qt::CTRL | Qt::Key_C);
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
                testing::StartsWith(
                    "Frequency\tAmplitude (m/s²)\tdB re 1 m/s² peak\n2 Hz\t0.05\t-26.02\n"));
}

TEST(SignalMeasuring, TheSpectrumFollowsTheSelection) {
    SignalWindow ui;
    ui.open(volts(signalOf(
        4000, [](double n) { return n < 2000 ? 3 * sine(0.1 * n) : 0.5 * sine(0.25 * n); }, 1000)));
    ui.dragAcross(ui.waveform(), 2.2, 3.8);
    EXPECT_EQ(ui.peak(0, 0), "250 Hz");
    EXPECT_EQ(ui.peak(0, 1), "500 mV");

    ui.click("Selection and cursors");
    ui.type("Start", "500 ms");
    ui.type("End", "1.5");
    EXPECT_EQ(ui.peak(0, 1), "3 V");
    ui.pick("Scale", "Amplitude");
    const Signal table = ui.exported("Spectrum as Numbers");
    ASSERT_EQ(table.length(), 501U);
    EXPECT_NEAR(table.channels[0].value(100), 3, 1e-5);
    ui.pick("Scale", "Phase");
    ui.hover(ui.spectrum(), 100);
    EXPECT_THAT(ui.tab().statusText().toStdString(), HasSubstr("-90.0°"));

    ui.clickAt(ui.waveform(), 3);
    EXPECT_THAT(captionOf(ui.spectrum()), HasSubstr("Resolution 250 mHz"));
}

TEST(SignalMeasuring, TheViewsZoomTogether) {
    SignalWindow ui;
    ui.open(signalOf(
        8000, [](double n) { return sine(0.1 * n); }, 1000));
    ui.scroll(ui.waveform(), 2, 6);
    EXPECT_LT(ui.waveform().xAxis->range().size(), 2.2);
    EXPECT_EQ(ui.spectrogram().xAxis->range(), ui.waveform().xAxis->range());
    const double before = ui.waveform().xAxis->range().lower;
    ui.dragAcross(ui.spectrogram(), 3, 2);
    EXPECT_NEAR(ui.waveform().xAxis->range().lower, before + 1, 0.02);
    ui.scroll(ui.spectrum(), 100, 6);
    EXPECT_EQ(ui.spectrogram().yAxis->range(), ui.spectrum().xAxis->range());
    ui.press(Qt::CTRL | Qt::Key_0);
    EXPECT_DOUBLE_EQ(ui.spectrogram().xAxis->range().size(), 7.999);
    EXPECT_EQ(ui.spectrogram().yAxis->range(), QCPRange(0, 500));
}

TEST(SignalMeasuring, ABlowReadsTrueWhateverTheWindow) {
    SignalWindow ui;
    ui.open(volts(signalOf(
        4000, [](double n) { return n == 80 ? 100 : 0; }, 1000)));
    EXPECT_EQ(ui.named<QComboBox>("Window").currentText(), "Automatic");
    // A level line may be shared between two rows of pixels, at half its colour.
    EXPECT_NEAR(ui.drawnTop(ui.spectrum(), 300, theme().accent, 0.55), 20 * std::log10(0.05), 1);
    EXPECT_EQ(ui.reading("THD, SNR"), "no single tone");
    ui.click("Selection and cursors");
    ui.type("Cursor A", "100");
    ui.type("Cursor B", "420");
    for (const char* window : {"Automatic", "Hann", "Flat top"}) {
        ui.pick("Window", window);
        EXPECT_NEAR(std::stod(ui.reading("Band RMS")), 100 * std::sqrt(0.64 / 4000), 0.005)
            << window;
    }
}

TEST(SignalMeasuring, CursorsAndDistortionReadTrue) {
    SignalWindow ui;
    ui.open(volts(signalOf(
        5000, [](double n) { return 2 * sine(0.10003 * n) + 0.02 * sine(0.30009 * n); }, 1000)));
    EXPECT_EQ(ui.reading("THD"), "-40.0 dB (1%)");
    EXPECT_EQ(ui.reading("SINAD"), "40.0 dB");
    EXPECT_EQ(ui.reading("SFDR"), "40.0 dBc");
    ui.press(Qt::Key_C);
    ui.dragAcross(ui.spectrum(), 102, 298);
    EXPECT_EQ(ui.reading("Level A"), "6.02 dBV peak");
    EXPECT_EQ(ui.reading("B − A"), "200.06 Hz");
    EXPECT_EQ(ui.reading("B / A"), "-40.00 dB");
    ui.dragAcross(ui.spectrum(), 200, 400);
    EXPECT_EQ(ui.reading("Band RMS"), "14.14 mV");

    const QImage plain = ui.spectrum().grab().toImage();
    ui.click("Harmonic markers");
    EXPECT_NE(ui.spectrum().grab().toImage(), plain);
    ui.click("Trend, padding and sides");
    ui.click("Two-sided");
    EXPECT_EQ(ui.peak(0, 1), "1 V");
    EXPECT_EQ(ui.spectrum().xAxis->range(), QCPRange(-500, 500));
}

TEST(SignalMeasuring, ChannelsStayApartAndGiveTheirDelay) {
    const auto burst = [](double n) {
        return std::exp(-std::pow((n - 900) / 150, 2)) * sine(0.05 * n);
    };
    Signal signal = signalOf(2000, burst, 1e6);
    signal.channels.push_back(
        signalOf(2000, [&](double n) { return 3 * burst(n - 12.5); }).channels[0]);
    signal.channels[1].name = "y";
    SignalWindow ui;
    ui.open(signal);
    EXPECT_EQ(ui.reading("Delay of y"), "12.5 µs");
    EXPECT_NEAR(ui.drawnTop(ui.waveform(), 917.5e-6, theme().curve(1)), 3, 0.1);
    const double first = std::stod(ui.reading("AC RMS"));
    ui.pick("Measured channel", "y");
    EXPECT_NEAR(std::stod(ui.reading("AC RMS")), 3 * first, 0.001);
    EXPECT_EQ(ui.reading("Delay of x"), "-12.5 µs");
}

TEST(SignalMeasuring, FilesAtTwoRatesShareOneFrequencyAxis) {
    SignalWindow ui;
    Progress progress;
    writeData(signalOf(
                  4800, [](double n) { return 0.5 * sine(880 * n / 48000); }, 48000),
              ui.scratch("other.wav"), progress);
    ui.open(signalOf(
        4410, [](double n) { return sine(440 * n / 44100); }, 44100));
    ui.click("Compare with a file");
    ui.answerFileDialog(ui.scratch("other.wav"));
    EXPECT_EQ(ui.spectrum().xAxis->range().upper, 24000);
    ui.pick("Scale", "Amplitude");
    EXPECT_NEAR(ui.drawnTop(ui.spectrum(), 440, theme().curve(0)), 1, 0.05);
    EXPECT_NEAR(ui.drawnTop(ui.spectrum(), 880, theme().curve(1)), 0.5, 0.05);
}

TEST(SignalMeasuring, ABareColumnOffersARate) {
    SignalWindow ui;
    QFile file(ui.scratch("bare.txt"));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly));
    for (int n = 0; n < 400; ++n)
        file.write(QByteArray::number(sine(0.125 * n)) + '\n');
    file.close();
    ui.open(file.fileName());
    EXPECT_EQ(ui.peak(0, 0), "0.125");
    EXPECT_EQ(ui.peak(0, 1), "8");
    ui.click("Set the Rate");
    EXPECT_TRUE(ui.named<QLineEdit>("Sample rate").hasFocus());
    ui.type("Sample rate", "fast");
    EXPECT_EQ(ui.peak(0, 0), "0.125");
    ui.type("Sample rate", "8 kHz");
    EXPECT_EQ(ui.peak(0, 0), "1 kHz");
    EXPECT_EQ(ui.allNotices(), "");
    ui.press(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ui.peak(0, 0), "0.125");
}

TEST(SignalMeasuring, ASlowClockIsReadAndFilteredInYears) {
    const auto cycle = [](double n) { return 40 * sine(n / 120); };
    SignalWindow ui;
    ui.open(signalOf(
        2400, [&](double n) { return cycle(n) + 9 * sine(n / 4); }, 12 / (365.25 * 86400)));
    EXPECT_EQ(ui.peak(0, 0), "0.1");
    EXPECT_EQ(ui.peak(0, 1), "10 years");
    EXPECT_EQ(ui.named<QTreeWidget>("Peaks").headerItem()->text(1), "Period");
    ui.press(Qt::Key_L);
    ui.clickAt(ui.spectrum(), 0.6);
    EXPECT_EQ(std::get<Band>(ui.steps().at(0).action).high.unit, "/year");
    EXPECT_LT(largest(difference(ui.exported("Result"), signalOf(2400, cycle))), 0.05);
}

TEST(SignalMeasuring, TheViewComesBackAndNonsenseIsSurvived) {
    const Signal signal = signalOf(
        4000, [](double n) { return sine(0.1 * n); }, 1000);
    SignalWindow ui;
    ui.open(signal);
    ui.pick("Window", "Kaiser");
    ui.pick("Averaging", "Segments (Welch)");
    ui.type("Segment", "250");
    ui.dragAcross(ui.waveform(), 1, 3);
    ui.scroll(ui.waveform(), 2, 3);
    ui.scroll(ui.spectrum(), 100, 3);
    const QJsonObject state = ui.tab().viewState();
    EXPECT_THAT(captionOf(ui.spectrum()), HasSubstr("Resolution 4 Hz"));

    ui.open(signal).restoreViewState(state);
    ui.settle();
    EXPECT_EQ(ui.tab().viewState(), state);
    EXPECT_THAT(captionOf(ui.spectrum()), HasSubstr("Resolution 4 Hz"));
    for (const QJsonValue& junk :
         {QJsonValue(-1e300), QJsonValue(1), QJsonValue("?"), QJsonValue(QJsonArray{9e9, -3})}) {
        QJsonObject nonsense;
        for (const QString& key : state.keys())
            nonsense[key] = junk;
        ui.tab().restoreViewState(nonsense);
        ui.settle();
        EXPECT_THAT(captionOf(ui.spectrum()), HasSubstr("Resolution"));
    }
}

} // namespace
} // namespace phasor::test
