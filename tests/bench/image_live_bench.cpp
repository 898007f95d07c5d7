// From a mouse move to the finished frame, in the real window, on 24 megapixels of 16-bit RGB with
// 50 notches. Arguments: an engine (default auto), and a file for a screenshot.

#include "app/io/write.h"
#include "tests/support/window_driver.h"
#include "ui/window/application.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/image/views/picture_view.h"
#include "ui/workspaces/image/views/spectrum_view.h"

#include <QElapsedTimer>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLWidget>

#include <cstdio>
#include <numbers>
#include <random>

namespace phasor {
namespace {

constexpr int notchCount = 50;

QPointF notchPlace(int index) {
    return {0.04 + 0.043 * (index % 10), 0.08 * std::floor(index / 10.0) - 0.17};
}

/// Broad shading and noise, with a pattern under the first notch.
Image patternedScan() {
    Image image({.width = 6000, .height = 4000, .channels = 3, .type = SampleType::UInt16});
    std::vector<std::complex<float>> across(image.width);
    for (int x = 0; x < image.width; ++x)
        across[x] = std::polar(6000.0, 2 * std::numbers::pi * notchPlace(0).x() * x);
    std::minstd_rand random(1);
    std::uint16_t* out = image.samples<std::uint16_t>().data();
    for (int y = 0; y < image.height; ++y) {
        const std::complex<float> down(
            std::polar(1.0, 2 * std::numbers::pi * notchPlace(0).y() * y));
        for (int x = 0; x < image.width; ++x)
            for (const int shade : {6 * x, 9 * y, (x / 500 + y / 500) % 2 * 30000})
                *out++ = static_cast<std::uint16_t>(10000 + shade + random() % 2048 +
                                                    static_cast<int>((across[x] * down).real()));
    }
    return image;
}

QString savedScan(const QString& path) {
    Progress progress;
    writeData(patternedScan(), path, progress);
    return path;
}

/// When each stage of a frame ended, in milliseconds after the mouse moved.
struct Stages {
    double handled = 0;
    double worker = 0; ///< the job's own duration
    double computed = 0;
    double drawn = 0; ///< the views' drawing has been sent to OpenGL, if it is used
    double shown = 0; ///< the GPU has finished, and the window system has the frame
};

double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values[std::lround(share * static_cast<double>(values.size() - 1))];
}

class DragBench : public QObject {
public:
    explicit DragBench(gpu::Engine engine)
        : m_driver(engine), m_tab(dynamic_cast<ImageWorkspace&>(
                                m_driver.open(savedScan(m_driver.scratch("scan.tif"))))),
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
        std::vector<Filter> filters;
        filters.reserve(notchCount);
        for (int index = 0; index < notchCount; ++index)
            filters.push_back(
                {Spot{{notchPlace(index).x()}, {notchPlace(index).y()}, {4, "bins"}}});
        m_tab.document().addFilters("Notches", filters);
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
        m_tab.document().addFilter(Band{.high = {0.35}});
        const QPointF ring = measure("low-pass, 100%", {0, 0.35});
        m_tab.fitViews();
        measure("low-pass, fitted", ring);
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
        const int moves = gpu::usesOpenGl(m_engine) ? 200 : 20;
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
            std::printf(" %6.1f (%5.1f)", quantile(times, 0.5), quantile(times, 0.95));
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
} // namespace phasor

int main(int argc, char** argv) try {
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, home.path().toUtf8());
    phasor::prepareApplication();
    const QApplication application(argc, argv);
    phasor::DragBench(phasor::gpu::parseEngine(argc > 1 ? argv[1] : "auto").value())
        .run(argc > 2 ? argv[2] : "");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
