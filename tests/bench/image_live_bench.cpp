// From a mouse move to the finished frame, in the real window, on 24 megapixels of 16-bit RGB with
// 50 notches. Arguments: an engine (default auto), and a file for a screenshot.

#include "app/data/quantile.h"
#include "tests/bench/large_inputs.h"
#include "tests/bench/window_bench.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/image/views/picture_view.h"
#include "ui/workspaces/image/views/spectrum_view.h"

#include <QElapsedTimer>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLWidget>

namespace phasor::bench {
namespace {

constexpr int notchCount = 50;

/// When each stage of a frame ended, in milliseconds after the mouse moved.
struct Stages {
    double handled = 0;
    double worker = 0; ///< the job's own duration
    double computed = 0;
    double drawn = 0; ///< the views' drawing has been sent to OpenGL, if it is used
    double shown = 0; ///< the GPU has finished, and the window system has the frame
};

class DragBench : public QObject {
public:
    explicit DragBench(gpu::Engine engine)
        : m_driver(engine), m_tab(dynamic_cast<ImageWorkspace&>(m_driver.open(
                                saved(patternedScan(), m_driver.scratch("scan.tif"))))),
          m_canvas(m_tab.pictureView().findChild<QOpenGLWidget*>()) {
        connect(&m_tab, &ImageWorkspace::framePresented, [this] { m_stages.computed = now(); });
        connect(&m_tab, &Workspace::liveJobFinished, [this](gpu::Engine used, double milliseconds) {
            m_engine = used;
            m_stages.worker = milliseconds;
        });
        m_driver.window.installEventFilter(this);
        if (m_canvas != nullptr)
            connect(m_canvas, &QOpenGLWidget::aboutToCompose, [this] { m_stages.drawn = now(); });
        m_clock.start();
        std::vector<Step> filters;
        filters.reserve(notchCount);
        for (int index = 0; index < notchCount; ++index)
            filters.push_back(
                {ImageNotch{{notchPlace(index).x()}, {notchPlace(index).y()}, {4, "bins"}}});
        m_tab.document().addStep("Notches", {.action = Pattern{false}, .parts = filters});
        // Software OpenGL has buffers of at most 128 MiB, which leaves no room for margins.
        if (gpu::usesOpenGl(engine) && gpu::Device().liveEngine() == gpu::Engine::Cpu)
            m_tab.document().edit("Border",
                                  [](Recipe& recipe) { recipe.border = Border::Periodic; });
        m_driver.settle();
        std::printf("6000 x 4000 RGB 16-bit, %d notches, %s engine, drawn by %s\n", notchCount,
                    gpu::engineName(m_engine).data(), renderer());
        std::printf("ms after the move: median (95th percentile)\n%-17s %14s %14s %14s %14s %14s "
                    "%8s %12s\n",
                    "drag", "event handled", "worker took", "computed", "views drawn",
                    "window shown", "previews", "exact after");
    }

    void run(const QString& screenshot) {
        const QPointF notch = measure("notch, fitted", notchPlace(40));
        m_tab.pictureView().showActualSize();
        measure("notch, 100%", notch);
        if (!screenshot.isEmpty())
            m_driver.window.grab().save(screenshot);
        m_tab.document().addStep(Band{.high = {0.35}});
        const QPointF ring = measure("low-pass, 100%", {0, 0.35});
        m_tab.fitViews();
        measure("low-pass, fitted", ring);
        m_tab.document().edit("Wave", [](Recipe& recipe) {
            recipe.steps = {{Wave{{0.2}, {0.1}}}};
        });
        m_tab.document().selectStep(0);
        measure("wave, fitted", {0.2, 0.1});
    }

private:
    double now() const { return static_cast<double>(m_clock.nsecsElapsed()) / 1e6; }

    const char* renderer() const {
        if (m_canvas == nullptr)
            return "the processor";
        m_canvas->makeCurrent();
        return reinterpret_cast<const char*>(
            m_canvas->context()->functions()->glGetString(GL_RENDERER));
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::UpdateRequest && m_stages.computed > 0)
            m_painted = true;
        return false;
    }

    Stages timeMove(QPoint position) {
        m_stages = {};
        m_painted = false;
        m_clock.restart();
        QTest::mouseMove(&m_tab.spectrumView(), position);
        m_stages.handled = now();
        while (!m_painted)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        if (const QOpenGLContext* context = QOpenGLContext::currentContext())
            context->functions()->glFinish();
        m_stages.shown = now();
        return m_stages;
    }

    /// Drags a shape to and fro beside `frequency`, and leaves it there. Returns where.
    QPointF measure(const char* name, QPointF frequency) {
        m_driver.settle();
        SpectrumView& view = m_tab.spectrumView();
        const QPoint start = view.lens().toScreen(frequency).toPoint();
        const int moves =
            gpu::usesOpenGl(m_engine) && gpu::Device().liveEngine() != gpu::Engine::Cpu ? 200 : 20;
        std::vector<Stages> frames;
        int previews = 0;
        QTest::mousePress(&view, Qt::LeftButton, {}, start);
        // The first third warms the caches and raises the GPU's clock.
        for (int move = -moves / 2; move < moves; ++move) {
            const Stages stages = timeMove(start + QPoint(0, 10 + (move + moves) % 10));
            if (move < 0)
                continue;
            frames.push_back(stages);
            previews += m_tab.pictureView().shown().exact ? 0 : 1;
        }
        m_clock.restart();
        QTest::mouseRelease(&view, Qt::LeftButton, {}, start + QPoint(0, 19));
        m_driver.settle();
        std::printf("%-17s", name);
        for (const auto stage : {&Stages::handled, &Stages::worker, &Stages::computed,
                                 &Stages::drawn, &Stages::shown}) {
            std::vector<double> times(frames.size());
            std::transform(frames.begin(), frames.end(), times.begin(), std::mem_fn(stage));
            std::printf(" %6.1f (%5.1f)", quantileOf(times, 0.5), quantileOf(times, 0.95));
        }
        std::printf(" %7d%% %12.0f\n", 100 * previews / moves, now());
        std::fflush(stdout);
        return view.lens().toWorld(QPointF(start + QPoint(0, 19)));
    }

    test::WindowDriver m_driver;
    ImageWorkspace& m_tab;
    QOpenGLWidget* m_canvas;
    gpu::Engine m_engine = gpu::Engine::Auto;
    QElapsedTimer m_clock;
    Stages m_stages;
    bool m_painted = false;
};

} // namespace
} // namespace phasor::bench

int main(int argc, char** argv) {
    using namespace phasor::bench;
    return runInApplication(argc, argv, [](const QStringList& arguments) {
        DragBench(engineNamed(arguments.value(0, "auto"))).run(arguments.value(1));
    });
}
