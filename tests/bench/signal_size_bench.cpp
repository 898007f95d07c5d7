// An hour of 48 kHz stereo in the real window: opening, panning, zooming, filtering and memory.
// Needs a display (or QT_QPA_PLATFORM=offscreen), 4 GB of memory and 700 MB of scratch space. An
// argument gives other minutes.

#include "tests/bench/large_inputs.h"
#include "tests/bench/window_bench.h"
#include "ui/views/plot_view.h"
#include "ui/workspaces/signal/signal_model.h"

#include <sys/resource.h>

namespace phasor::bench {
namespace {

/// In milliseconds. Processor time stays true on a busy machine.
struct Cost {
    double wall = 0;
    double processor = 0;
};

Cost costOf(const std::function<void()>& work, clockid_t whose = CLOCK_PROCESS_CPUTIME_ID) {
    const Cost before{millisecondsBy(CLOCK_MONOTONIC), millisecondsBy(whose)};
    work();
    return {millisecondsBy(CLOCK_MONOTONIC) - before.wall,
            millisecondsBy(whose) - before.processor};
}

Cost frameCostOf(const std::function<void()>& work) {
    return costOf(work, CLOCK_THREAD_CPUTIME_ID);
}

void readPlainly(const QString& path) {
    SF_INFO info{};
    SNDFILE* file = sf_open(qPrintable(path), SFM_READ, &info);
    std::vector<float> frames(2 * info.frames);
    sf_readf_float(file, frames.data(), info.frames);
    sf_close(file);
}

double peakBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

void printTime(const char* name, Cost cost) {
    std::printf("%-52s %6.1f s (processor %.1f s)\n", name, cost.wall / 1000,
                cost.processor / 1000);
    std::fflush(stdout);
}

void printFrames(const char* name, std::vector<Cost> frames) {
    const auto medianAndWorst = [&](double Cost::*which) {
        std::sort(frames.begin(), frames.end(),
                  [&](const Cost& a, const Cost& b) { return a.*which < b.*which; });
        return std::pair(frames[frames.size() / 2].*which, frames.back().*which);
    };
    const auto wall = medianAndWorst(&Cost::wall);
    const auto processor = medianAndWorst(&Cost::processor);
    std::printf("%-52s median %.1f ms, worst %.1f ms (processor %.1f, %.1f)\n", name, wall.first,
                wall.second, processor.first, processor.second);
}

/// Zooms in from the hour to a few samples and out again, panning at each step. A frame runs from
/// the key press until the window is painted, while the worker computes spectrograms.
std::vector<Cost> panAndZoom(const test::WindowDriver& driver, const QString& plotName, int steps) {
    std::vector<Cost> times;
    for (PlotView* plot : driver.tab().findChildren<PlotView*>())
        for (int step = 0; plot->accessibleName() == plotName && step < 2 * steps; ++step)
            for (const Qt::Key key : {step < steps ? Qt::Key_Plus : Qt::Key_Minus, Qt::Key_Right})
                times.push_back(frameCostOf([&] {
                    QTest::keyClick(plot, key);
                    for (int turn = 0; turn < 3; ++turn)
                        QCoreApplication::processEvents();
                }));
    driver.settle();
    return times;
}

/// QCustomPlot's own graphs, with adaptive sampling, on as much as they can be given.
std::vector<Cost> peerFrames(const Signal& signal, std::size_t samples) {
    QCustomPlot plot;
    plot.resize(500, 280);
    for (const Channel& channel : signal.channels) {
        QVector<QCPGraphData> points(static_cast<qsizetype>(samples));
        for (qsizetype i = 0; i < points.size(); ++i)
            points[i] = {static_cast<double>(i), channel.samples[i]};
        plot.addGraph()->data()->set(points, true);
    }
    plot.rescaleAxes();
    std::vector<Cost> times(5);
    for (Cost& time : times)
        time = frameCostOf([&] { plot.replot(); });
    return times;
}

void measure(const QStringList& arguments) {
    constexpr int rate = recordingRate;
    const int seconds = 60 * std::max(1, arguments.value(0, "60").toInt());
    const double sampleBytes = 2.0 * sizeof(float) * rate * seconds;
    test::WindowDriver driver(gpu::Engine::Auto);
    const QString path = driver.scratch("recording.wav");
    writeRecording(path, seconds);
    const auto printMemory = [&](const char* name) {
        std::printf("%-52s %6.2f times the float samples\n", name, peakBytes() / sampleBytes);
    };

    std::printf("%d minutes of 48 kHz stereo, %.0f MB as floats\n", seconds / 60,
                sampleBytes / 1e6);
    printTime("peer: libsndfile reading it into one array", costOf([&] { readPlainly(path); }));
    printTime("reading it into a tab", costOf([&] {
                  driver.window.opener().open({path}, {});
                  while (driver.workers.files.isBusy())
                      QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
              }));
    printTime("then every view and reading", costOf([&] { driver.settle(); }));
    printFrames("panning and zooming in time", panAndZoom(driver, "Waveform", 22));
    printFrames("panning and zooming in frequency", panAndZoom(driver, "Spectrum", 10));
    printMemory("peak memory");

    Document& document = driver.tab().document();
    const auto& model = *driver.tab().findChild<SignalModel*>();
    const auto timeEdit = [&](const char* name, const std::function<void(Recipe&)>& change) {
        const double start = millisecondsBy(CLOCK_MONOTONIC);
        printTime(name, costOf([&] {
                      document.edit(name, change);
                      while (!model.showsPreview() && driver.tab().worker().isBusy())
                          QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                      QCoreApplication::processEvents();
                      std::printf("%-52s %6.0f ms\n", "a preview of the part in view",
                                  millisecondsBy(CLOCK_MONOTONIC) - start);
                      driver.settle();
                  }));
    };
    timeEdit("a low-pass, with every view", [](Recipe& recipe) {
        recipe.steps = {{Band{.high = {4, "kHz"}}}};
    });
    for (PlotView* plot : driver.tab().findChildren<PlotView*>())
        if (plot->accessibleName() == "Waveform")
            plot->xAxis->setRange(20, 30);
    timeEdit("and a notch 2 Hz wide", [](Recipe& recipe) {
        recipe.steps.push_back({Notch{{50, "Hz"}, {2, "Hz"}}});
    });
    printFrames("panning and zooming in time, result over original",
                panAndZoom(driver, "Waveform", 22));
    printTime("exporting the result", costOf([&] { driver.exportAs("Result", "result.wav"); }));
    printMemory("peak memory");
    printFrames("peer: QCPGraph drawing only the first minute",
                peerFrames(std::get<Signal>(document.source()->data), std::size_t{60} * rate));
    for (const QString& notice : driver.notices())
        std::printf("notice: %s\n", qPrintable(notice));
}

} // namespace
} // namespace phasor::bench

int main(int argc, char** argv) {
    return phasor::bench::runInApplication(argc, argv, phasor::bench::measure);
}
