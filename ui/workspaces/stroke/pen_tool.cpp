#include "ui/workspaces/stroke/pen_tool.h"

#include "ui/theme/theme.h"
#include "ui/workspaces/stroke/ink_layer.h"
#include "ui/workspaces/stroke/stroke_editor.h"

namespace phasor {

PenTool::PenTool(PlotView* plot, StrokeEditor& editor) : PlotOverlay(plot), m_editor(editor) {
    m_fade.setStartValue(1.0);
    m_fade.setEndValue(0.0);
    m_fade.setDuration(250);
    connect(&m_fade, &QVariantAnimation::valueChanged, this, &PlotOverlay::repaint);
    connect(&m_fade, &QVariantAnimation::finished, this, [this] { m_drying.clear(); });

    // A mouse can report a thousand points a second, far more than can be painted.
    m_nextPaint.setSingleShot(true);
    m_nextPaint.setInterval(8);
    m_nextReport.setSingleShot(true);
    m_nextReport.setInterval(60);
    connect(&m_nextPaint, &QTimer::timeout, this, &PlotOverlay::repaint);
    connect(&m_nextReport, &QTimer::timeout, this, [this] { emit grew(m_wet); });
}

PenTool::~PenTool() {
    if (isDown())
        setDown(false);
}

// Qt drops all but the last of the moves that pile up while the window is busy, and a curve would
// lose its points.
void PenTool::setDown(bool down) {
    constexpr auto compression = Qt::AA_CompressHighFrequencyEvents;
    if (down) {
        m_wasCompressing = QCoreApplication::testAttribute(compression);
        m_downTime = m_eventTime;
    } else {
        m_nextReport.stop();
    }
    QCoreApplication::setAttribute(compression, !down && m_wasCompressing);
}

void PenTool::touch(QPointF position, std::optional<double> pressure) {
    const InkPlacement place = placementIn(*parentPlot());
    const Point point = (Point(position.x(), position.y()) - place.offset) / place.scale;
    if (!isDown()) {
        setDown(true);
        m_wet.look = look;
    } else if (point == m_wet.points.back() || pressure.has_value() == m_wet.pressure.empty())
        return;
    m_wet.points.push_back(point);
    m_wet.time.push_back(static_cast<double>(std::max(m_eventTime, m_downTime) - m_downTime));
    if (pressure)
        m_wet.pressure.push_back(std::clamp(*pressure, 0.0, 1.0));
    for (QTimer* timer : {&m_nextPaint, &m_nextReport})
        if (!timer->isActive())
            timer->start();
}

void PenTool::lift() {
    if (!isDown())
        return;
    setDown(false);
    m_lifted.push_back(std::exchange(m_wet, {}));
    m_editor.add(m_lifted.back());
}

void PenTool::dry() {
    if (m_lifted.empty())
        return;
    m_fade.stop();
    m_drying = std::exchange(m_lifted, {});
    m_fade.start();
}

bool PenTool::press(QPointF position, Qt::KeyboardModifiers) {
    if (m_chosen)
        touch(position);
    return m_chosen;
}

void PenTool::drag(QPointF position) {
    touch(position);
}

void PenTool::release(QPointF position) {
    if (isDown())
        touch(position);
    lift();
}

std::optional<Qt::CursorShape> PenTool::cursorAt(QPointF) const {
    return m_chosen ? std::optional(Qt::CrossCursor) : std::nullopt;
}

void PenTool::draw(QCPPainter* painter) {
    const InkPlacement place = placementIn(*parentPlot());
    const auto paint = [&](const Stroke& stroke) {
        paintShape(*painter, {&stroke, 1}, place,
                   isForPaper(std::get<Strokes>(m_editor.document().source()->data)) ? Qt::black
                                                                                     : theme().text,
                   screenInkWidth);
    };
    paint(m_wet);
    std::ranges::for_each(m_lifted, paint);
    painter->setOpacity(m_fade.currentValue().toDouble());
    std::ranges::for_each(m_drying, paint);
}

} // namespace phasor
