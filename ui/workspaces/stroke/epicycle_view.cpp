#include "ui/workspaces/stroke/epicycle_view.h"

#include "app/document/epicycle_film.h"
#include "ui/panels/controls.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/stroke/ink_layer.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScreen>
#include <QShortcut>
#include <QSlider>
#include <QSpinBox>

namespace phasor {
namespace {

constexpr double stepShare = 1.0 / 120;
constexpr std::size_t traceSteps = 1024;
constexpr int mostCircles = 256;

// The slider is cubic, since the first few circles change the most.
constexpr int circleSliderSteps = 200;

/// The circles alone, on the whole screen.
class EpicycleStage : public QWidget {
public:
    EpicycleStage(const EpicycleView& view, QWidget* parent)
        : QWidget(parent, Qt::Window), m_view(&view) {
        setAttribute(Qt::WA_DeleteOnClose);
        setAccessibleName(Text::tr("Epicycles"));
        connect(&view, &EpicycleView::moved, this, qOverload<>(&QWidget::update));
        connect(&view, &EpicycleView::changed, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme().canvas);
        if (!m_view)
            return;
        const std::optional<Epicycles>& epicycles = m_view->epicycles();
        if (!epicycles)
            return;
        painter.setPen(theme().faintText);
        painter.drawText(rect().adjusted(0, 0, 0, -12), Qt::AlignHCenter | Qt::AlignBottom,
                         Text::tr("Circles: %1      ↑ ↓ more or fewer      Space pauses      ← → "
                                  "step      Esc leaves",
                                  m_view->harmonics().size()));
        // Lines grow with the screen, so that the back row sees them.
        const double zoom = std::max(1.0, height() / 600.0);
        const Bounds bounds = Bounds::of(epicycles->trace(mostCircles, 128));
        const double scale = 0.7 / zoom *
                             std::min(width() / (bounds.extent().real() + 1e-30),
                                      height() / (bounds.extent().imag() + 1e-30));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(zoom, zoom);
        m_view->paint(painter,
                      {scale, Point(width(), height()) / (2 * zoom) - bounds.centre() * scale});
    }

    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { close(); }

private:
    QPointer<const EpicycleView> m_view;
};

int circlesAt(int position) {
    return qRound(
        std::pow(std::lerp(1.0, std::cbrt(mostCircles), double(position) / circleSliderSteps), 3));
}

int positionOfCircles(int count) {
    return qRound((std::cbrt(count) - 1) / (std::cbrt(mostCircles) - 1) * circleSliderSteps);
}

} // namespace

EpicycleView::EpicycleView(PlotView* plot) : PlotOverlay(plot) {
    m_ticker.setInterval(16);
    connect(&m_ticker, &QTimer::timeout, this,
            [this] { advance(static_cast<double>(m_clock.restart()) / 1000 / lapSeconds); });
}

void EpicycleView::advance(double share) {
    m_phase = std::fmod(m_phase + 1 + share, 1);
    if (m_epicycles)
        repaint();
    emit moved();
}

std::vector<int> EpicycleView::harmonics() const {
    std::vector<int> turning;
    for (std::size_t i = 0; m_epicycles && i < std::min(m_count, m_epicycles->vectors.size()); ++i)
        turning.push_back(m_epicycles->vectors[i].turns);
    return turning;
}

void EpicycleView::setEpicycles(const std::optional<Epicycles>& epicycles, Point offset) {
    if (!m_epicycles)
        m_phase = 0;
    m_epicycles = epicycles;
    if (m_epicycles)
        m_epicycles->centre += offset;
    retrace();
}

void EpicycleView::setCount(int count) {
    m_count = count;
    retrace();
}

void EpicycleView::setPlaying(bool playing) {
    m_clock.start();
    playing ? m_ticker.start() : m_ticker.stop();
}

void EpicycleView::retrace() {
    if (m_epicycles)
        m_trace = m_epicycles->trace(m_count, traceSteps);
    replotSoon();
    emit changed();
}

void EpicycleView::paint(QPainter& painter, const InkPlacement& place) const {
    if (m_epicycles)
        paintEpicycles(
            painter, *m_epicycles, m_count, m_trace, m_phase, place,
            {theme().curve(1), withAlpha(theme().faintText, 0.55), theme().text, theme().mask});
}

void EpicycleView::draw(QCPPainter* painter) {
    paint(*painter, placementIn(*parentPlot()));
}

EpicycleBar::EpicycleBar(EpicycleView& view)
    : m_view(&view), m_number(new QSpinBox), m_pause(iconButton("pause", tr("Pause or play"))) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, circleSliderSteps);
    slider->setSingleStep(4);
    slider->setAccessibleName(tr("Circles slider"));
    m_number->setRange(1, mostCircles);
    m_number->setAccessibleName(tr("Circles"));
    for (QWidget* control : std::initializer_list<QWidget*>{slider, m_number})
        control->setToolTip(
            tr("How many circles draw the stroke. More of them catch finer detail"));
    QToolButton* step = iconButton("next", tr("Step on"));
    step->setAutoRepeat(true);
    QToolButton* enlarge = iconButton("fit", tr("Fill the screen"));
    QComboBox* speed =
        choiceBox(tr("Speed"), tr("How fast the circles turn"), {"¼×", "½×", "1×", "2×", "4×"},
                  [&view](int index) { view.lapSeconds = 40.0 / (1 << index); });
    speed->setCurrentIndex(2);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 0);
    layout->addWidget(plainLabel(tr("Circles")));
    layout->addWidget(slider, 1);
    for (QWidget* control : QList<QWidget*>{m_number, speed, m_pause, step, enlarge})
        layout->addWidget(control);

    connect(slider, &QSlider::valueChanged, this,
            [this](int position) { setCount(circlesAt(position)); });
    connect(m_number, &QSpinBox::valueChanged, &view, [&view, slider](int count) {
        if (circlesAt(slider->value()) != count) {
            const QSignalBlocker quiet(slider);
            slider->setValue(positionOfCircles(count));
        }
        view.setCount(count);
    });
    connect(m_pause, &QToolButton::clicked, this, [this] { setPaused(!m_paused); });
    connect(step, &QToolButton::clicked, this, [this] {
        setPaused(true);
        m_view->advance(stepShare);
    });
    connect(enlarge, &QToolButton::clicked, this, &EpicycleBar::fillScreen);
    setCount(24);
}

void EpicycleBar::setPaused(bool paused) {
    m_paused = paused;
    m_pause->setIcon(icon(paused ? "play" : "pause"));
    m_view->setPlaying(!paused);
}

void EpicycleBar::fillScreen() {
    auto* stage = new EpicycleStage(*m_view, this);
    const auto onKey = [stage](Qt::Key key, const std::function<void()>& run) {
        connect(new QShortcut(key, stage), &QShortcut::activated, stage, run);
    };
    onKey(Qt::Key_Escape, [stage] { stage->close(); });
    onKey(Qt::Key_Space, [this] { setPaused(!m_paused); });
    onKey(Qt::Key_Right, [this] {
        setPaused(true);
        m_view->advance(stepShare);
    });
    onKey(Qt::Key_Left, [this] {
        setPaused(true);
        m_view->advance(-stepShare);
    });
    onKey(Qt::Key_Up, [this] { setCount(count() + 1); });
    onKey(Qt::Key_Down, [this] { setCount(count() - 1); });
    stage->setGeometry(screen()->geometry());
    stage->showFullScreen();
}

int EpicycleBar::count() const {
    return m_number->value();
}

void EpicycleBar::setCount(int count) {
    m_number->setValue(count);
}

void EpicycleBar::showEvent(QShowEvent*) {
    m_view->setPlaying(!m_paused);
}

void EpicycleBar::hideEvent(QHideEvent*) {
    if (m_view)
        m_view->setPlaying(false);
}

} // namespace phasor
