#include "ui/workspaces/stroke/epicycle_view.h"

#include "ui/panels/controls.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/stroke/ink_layer.h"

#include <QBoxLayout>
#include <QSlider>
#include <QSpinBox>

namespace phasor {
namespace {

constexpr double lapMilliseconds = 10000;
constexpr std::size_t traceSteps = 1024;
constexpr int mostCircles = 256;

// The slider is cubic, since the first few circles change the most.
constexpr int circleSliderSteps = 200;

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
    connect(&m_ticker, &QTimer::timeout, this, [this] {
        m_phase = std::fmod(m_phase + static_cast<double>(m_clock.restart()) / lapMilliseconds, 1);
        if (m_epicycles)
            repaint();
    });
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
}

void EpicycleView::drawTrace(QCPPainter* painter, Point tip) const {
    const InkPlacement place = placementIn(*parentPlot());
    Stroke line{m_trace};
    paintStroke(*painter, line, place, withAlpha(theme().curve(1), 0.6), 1);
    line.points.resize(static_cast<std::size_t>(m_phase * traceSteps) + 1);
    line.points.push_back(tip);
    paintStroke(*painter, line, place, theme().curve(1), screenInkWidth);
}

void EpicycleView::draw(QCPPainter* painter) {
    if (!m_epicycles)
        return;
    const InkPlacement place = placementIn(*parentPlot());
    const std::vector<Point> joints = m_epicycles->joints(m_count, m_phase);
    drawTrace(painter, joints.back());

    QPolygonF arms{toPointF(place(joints.front()))};
    painter->setPen(QPen(withAlpha(theme().faintText, 0.55), 1));
    for (std::size_t i = 1; i < joints.size(); ++i) {
        const double radius = distance(joints[i], joints[i - 1]) * place.scale;
        if (radius > 1 && radius < 1e4)
            painter->drawEllipse(arms.back(), radius, radius);
        arms << toPointF(place(joints[i]));
    }
    painter->setPen(QPen(theme().text, 1));
    painter->drawPolyline(arms);
    painter->setPen(Qt::NoPen);
    painter->setBrush(theme().text);
    painter->drawEllipse(arms.front(), 2, 2);
    painter->setBrush(theme().mask);
    painter->drawEllipse(arms.back(), 3.5, 3.5);
}

EpicycleBar::EpicycleBar(EpicycleView& view) : m_view(&view), m_number(new QSpinBox) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, circleSliderSteps);
    slider->setSingleStep(4);
    slider->setAccessibleName(tr("Circles slider"));
    m_number->setRange(1, mostCircles);
    m_number->setAccessibleName(tr("Circles"));
    for (QWidget* control : std::initializer_list<QWidget*>{slider, m_number})
        control->setToolTip(
            tr("How many circles draw the stroke. More of them catch finer detail"));
    QToolButton* pause = iconButton("pause", tr("Pause or play"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 0);
    layout->addWidget(plainLabel(tr("Circles")));
    layout->addWidget(slider, 1);
    layout->addWidget(m_number);
    layout->addWidget(pause);

    connect(slider, &QSlider::valueChanged, this,
            [this](int position) { setCount(circlesAt(position)); });
    connect(m_number, &QSpinBox::valueChanged, &view, [&view, slider](int count) {
        if (circlesAt(slider->value()) != count) {
            const QSignalBlocker quiet(slider);
            slider->setValue(positionOfCircles(count));
        }
        view.setCount(count);
    });
    connect(pause, &QToolButton::clicked, this, [this, pause] {
        m_paused = !m_paused;
        pause->setIcon(icon(m_paused ? "play" : "pause"));
        m_view->setPlaying(!m_paused);
    });
    setCount(24);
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
