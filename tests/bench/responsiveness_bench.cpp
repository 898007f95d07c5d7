// The longest time for which the GUI thread answers nothing, during each heavy action on large
// data. Arguments: an engine (default auto), and "image", "signal" or "stroke" for that kind alone.

#include "tests/bench/large_inputs.h"
#include "tests/bench/window_bench.h"

#include <QTimer>

namespace phasor::bench {
namespace {

/// A timer that asks for a turn every millisecond, as a user's input would.
class Heartbeat {
public:
    Heartbeat() {
        m_timer.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_timer, &QTimer::timeout, [this] { beat(); });
        m_timer.start(1);
    }

    void during(const QString& name, const std::function<void()>& action) {
        beat();
        m_longest = {};
        const double start = m_last.wall;
        action();
        beat();
        std::printf("%-34s %9.0f %9.1f %9.1f\n", qPrintable(name), m_last.wall - start,
                    m_longest.wall, m_longest.working);
        std::fflush(stdout);
    }

private:
    struct Time {
        double wall = 0;
        double working = 0; ///< the GUI thread's own processor time
    };

    void beat() {
        const Time now{millisecondsBy(CLOCK_MONOTONIC), millisecondsBy(CLOCK_THREAD_CPUTIME_ID)};
        if (now.wall - m_last.wall > m_longest.wall)
            m_longest = {now.wall - m_last.wall, now.working - m_last.working};
        m_last = now;
    }

    QTimer m_timer;
    Time m_last;
    Time m_longest;
};

Strokes longScribble() {
    std::minstd_rand random(1);
    std::normal_distribution<double> jitter(0, 0.3);
    Stroke stroke;
    for (int index = 0; index < 400'000; ++index)
        stroke.points.push_back(std::polar(300.0, 0.0021 * index) +
                                std::polar(140.0, -0.00537 * index) +
                                Point(jitter(random), jitter(random)));
    return {{stroke}};
}

class Actions {
public:
    explicit Actions(gpu::Engine engine) : m_driver(engine) { m_driver.settle(); }

    void image() {
        open("24 megapixels of RGB", saved(patternedScan(), m_driver.scratch("scan.tif")));
        press("Remove Pattern", "P");
        press("Denoise", "D");
        finish("result.tif");
    }

    void signal() {
        writeRecording(m_driver.scratch("recording.wav"), 600);
        open("10 minutes of stereo", m_driver.scratch("recording.wav"));
        press("Remove Hum", "U");
        press("Auto Low-pass", "A");
        finish("result.wav");
    }

    void stroke() {
        open("400,000 stroke points", saved(longScribble(), m_driver.scratch("stroke.csv")));
        press("Compare", "C");
        finish("result.svg");
    }

private:
    void open(const QString& what, const QString& path) {
        m_heartbeat.during("open " + what, [&] { m_driver.open(path); });
    }
    void press(const QString& name, const QString& keys) {
        m_heartbeat.during("  " + name, [&] { m_driver.press(keys); });
    }

    void finish(const QString& resultName) {
        press("Undo", "Ctrl+Z");
        m_heartbeat.during("  add a low-pass", [&] {
            m_driver.choose({"Tools", "Add Step", "Low-pass"});
        });
        m_heartbeat.during("  resize the window", [&] {
            m_driver.window.resize(m_driver.window.size() + QSize(16, 9));
            QTest::qWait(50);
            m_driver.settle();
        });
        m_heartbeat.during("  export", [&] { m_driver.exportAs("Result", resultName); });
        m_heartbeat.during("  change the theme", [&] {
            setDarkTheme(!theme().dark);
            m_driver.settle();
        });
        m_driver.tab().document().undoStack().setClean();
        press("close", "Ctrl+W");
    }

    test::WindowDriver m_driver;
    Heartbeat m_heartbeat;
};

void measure(const QStringList& arguments) {
    Actions actions(engineNamed(arguments.value(0, "auto")));
    std::printf("%-34s %9s %9s %9s\n", "milliseconds", "in all", "held", "working");
    for (const auto& [kind, run] : {std::pair{"image", &Actions::image},
                                    {"signal", &Actions::signal},
                                    {"stroke", &Actions::stroke}})
        if (arguments.value(1, kind) == kind)
            (actions.*run)();
}

} // namespace
} // namespace phasor::bench

int main(int argc, char** argv) {
    return phasor::bench::runInApplication(argc, argv, phasor::bench::measure);
}
