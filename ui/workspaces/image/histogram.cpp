#include "ui/workspaces/image/histogram.h"

#include "app/data/numbers.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace phasor {

Histogram::Histogram() {
    setFixedHeight(64 + fontMetrics().height());
    setCursor(Qt::SplitHCursor);
    setAccessibleName(tr("Histogram"));
    setToolTip(tr("The result's values, filled, and the original's. Drag to set black and white"));
}

void Histogram::setValues(const ValueSample& original, const ValueSample& result) {
    m_original = original;
    m_result = result;
    fitAxis();
}

void Histogram::setRange(double black, double white) {
    m_range = {black, white};
    fitAxis();
}

void Histogram::fitAxis() {
    if (!m_dragged) {
        const auto [a, b] = m_original.range();
        const auto [c, d] = m_result.range();
        m_low = std::min({a, c, m_range[0]});
        m_high = std::max({b, d, m_range[1]});
    }
    update();
}

QRectF Histogram::plotArea() const {
    return QRectF(rect()).adjusted(5, 2, -5, -fontMetrics().height() - 6);
}

double Histogram::xOf(double value) const {
    return plotArea().left() + plotArea().width() * (value - m_low) / (m_high - m_low);
}

QPolygonF Histogram::outlineOf(const ValueSample& sample) const {
    // Whole numbers need bins of a whole width, or the outline is a comb.
    double step = (m_high - m_low) / 96;
    if (std::ranges::all_of(sample.values, [](double value) { return value == std::floor(value); }))
        step = std::ceil(step);
    std::vector<double> heights(static_cast<std::size_t>((m_high - m_low) / step) + 1);
    for (const double value : sample.values)
        if (value >= m_low && value <= m_high)
            ++heights[static_cast<std::size_t>((value - m_low) / step)];
    const double most = std::max(std::ranges::max(heights), 1.0);
    const QRectF area = plotArea();
    QPolygonF outline({area.bottomLeft()});
    // The square root lets the few bright pixels of a dark field show.
    for (std::size_t bin = 0; bin < heights.size(); ++bin)
        outline << QPointF(
            std::min(xOf(m_low + (static_cast<double>(bin) + 0.5) * step), area.right()),
            area.bottom() - area.height() * std::sqrt(heights[bin] / most));
    return outline << area.bottomRight();
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF area = plotArea();
    painter.fillRect(area, theme().canvas);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme().accent, 0.6));
    painter.drawPolygon(outlineOf(m_result));
    painter.setPen(QPen(theme().original, 1));
    painter.drawPolyline(outlineOf(m_original));

    painter.setPen(QPen(theme().text, 1));
    for (const int end : {0, 1}) {
        const QPointF foot(xOf(m_range.at(end)), area.bottom());
        painter.drawLine(QPointF(foot.x(), area.top()), foot);
        painter.setBrush(end == 0 ? Qt::black : Qt::white);
        painter.drawPolygon(
            QPolygonF({foot - QPointF(0, 2), foot + QPointF(4.5, 5), foot + QPointF(-4.5, 5)}));
    }
    painter.setPen(theme().faintText);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom, roundedNumber(m_low));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, roundedNumber(m_high));
}

void Histogram::showEvent(QShowEvent* /*event*/) {
    emit shown();
}

void Histogram::mousePressEvent(QMouseEvent* event) {
    m_dragged = event->position().x() < xOf((m_range[0] + m_range[1]) / 2) ? 0 : 1;
    mouseMoveEvent(event);
}

void Histogram::mouseMoveEvent(QMouseEvent* event) {
    if (!m_dragged)
        return;
    const double share =
        std::clamp((event->position().x() - plotArea().left()) / plotArea().width(), 0.0, 1.0);
    const double value = std::lerp(m_low, m_high, share);
    const double gap = (m_high - m_low) / 500;
    if (*m_dragged == 0)
        emit rangeDragged(std::min(value, m_range[1] - gap), m_range[1]);
    else
        emit rangeDragged(m_range[0], std::max(value, m_range[0] + gap));
}

void Histogram::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_dragged.reset();
}

} // namespace phasor
