#include "ui/views/plot_view.h"

#include "app/data/error.h"
#include "app/data/utc.h"
#include "ui/theme/theme.h"
#include "ui/views/pane.h"
#include "ui/views/unit_ticker.h"

namespace phasor {
namespace {

constexpr double wheelZoom = 1.25;
constexpr int keyPanPixels = 60;

/// The range that lies between two pixel positions, on a linear or logarithmic axis.
QCPRange rangeBetween(const QCPAxis* axis, double from, double to) {
    return {axis->pixelToCoord(from), axis->pixelToCoord(to)};
}

std::pair<double, double> pixelEnds(const QCPAxis* axis) {
    return {axis->coordToPixel(axis->range().lower), axis->coordToPixel(axis->range().upper)};
}

double along(const QCPAxis* axis, QPointF point) {
    return axis->orientation() == Qt::Horizontal ? point.x() : point.y();
}

QCPRange keptWithin(const QCPRange& range, const QCPRange& bounds, bool logarithmic) {
    if (!logarithmic || bounds.lower <= 0 || range.lower <= 0)
        return range.bounded(bounds.lower, bounds.upper);
    const QCPRange logs = QCPRange(std::log(range.lower), std::log(range.upper))
                              .bounded(std::log(bounds.lower), std::log(bounds.upper));
    return {std::exp(logs.lower), std::exp(logs.upper)};
}

} // namespace

double PlotOverlay::rowOfGain(double gain) const {
    return static_cast<const PlotView*>(parentPlot())->rowOfGain(gain);
}

PlotView::PlotView(QWidget* parent) : QCustomPlot(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_NoMousePropagation, false); // The workspace makes the context menu.
    new FocusRing(this);
    setMinimumSize(160, 100);
    // Cached labels are drawn from pixmaps, which blur at fractional positions.
    setPlottingHint(QCP::phCacheLabels, false);
    // Plots that change together then share one frame.
    setPlottingHint(QCP::phImmediateRefresh, false);
    axisRect()->setMinimumMargins({8, 12, 14, 8});
    setAxis(xAxis, {}, {});
    setAxis(yAxis, {}, {});
    connect(this, &QCustomPlot::afterLayout, this, &PlotView::keepAspect);
    onThemeChange(this, [this] { restyle(); });
}

void PlotView::restyle() {
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    setBackground(theme().canvas);
    for (QCPAxis* axis : {xAxis, yAxis, xAxis2, yAxis2}) {
        axis->setBasePen(QPen(theme().border));
        axis->setTickPen(QPen(theme().border));
        axis->setTickLength(0, 4);
        axis->setSubTicks(false);
        axis->setTickLabelColor(theme().faintText);
        axis->setLabelColor(theme().faintText);
        axis->setTickLabelFont(small);
        axis->setLabelFont(small);
        axis->setTickLabelPadding(3);
        axis->setLabelPadding(3);
        axis->grid()->setPen(QPen(theme().grid));
        axis->grid()->setZeroLinePen(QPen(theme().border));
    }
    legend->setBrush(withAlpha(theme().canvas, 0.85));
    legend->setBorderPen(QPen(theme().grid));
    legend->setTextColor(theme().text);
    legend->setFont(small);
    legend->setIconSize(16, 10);
    legend->setRowSpacing(0);
    replotSoon();
}

void PlotView::setAxis(QCPAxis* axis, const QString& quantity, const QString& unit,
                       bool logarithmic, double factor, double offset) {
    setUnitTicker(axis, quantity, unit, logarithmic, factor, logarithmic ? 0 : offset);
    m_limits[axis->orientation()] = numberLimit(quantity, unit, factor, logarithmic ? 0 : offset);
    replotSoon();
}

void PlotView::setDateAxis(double epoch, double secondsPerUnit) {
    setDateTicker(xAxis, epoch, secondsPerUnit);
    m_limits[Qt::Horizontal] = {
        .name = tr("Date"),
        .text =
            [=](double time) {
                return QDateTime::fromMSecsSinceEpoch(
                           std::llround(1e3 * (epoch + time * secondsPerUnit)), utc())
                    .toString("yyyy-MM-dd HH:mm:ss.zzz")
                    .remove(".000");
            },
        .parse =
            [=](const QString& text) {
                QDateTime date = QDateTime::fromString(text.trimmed(), Qt::ISODateWithMs);
                if (!date.isValid())
                    throw Error("Type a date, as in 2024-03-31 14:30");
                date = QDateTime(date.date(), date.time(), utc());
                return (static_cast<double>(date.toMSecsSinceEpoch()) / 1e3 - epoch) /
                       secondsPerUnit;
            }};
    replotSoon();
}

void PlotView::askForLimits() {
    std::vector<Limit> limits;
    for (QCPAxis* axis : {xAxis, yAxis}) {
        Limit limit = m_limits[axis->orientation()];
        if (limit.name.isEmpty())
            continue;
        limit.low = axis->range().lower;
        limit.high = axis->range().upper;
        limit.positive = axis->scaleType() == QCPAxis::stLogarithmic;
        limit.set = [this, axis](std::optional<std::pair<double, double>> range) {
            range ? setUserRange(axis, {range->first, range->second}) : fit(axis->orientation());
        };
        limits.push_back(std::move(limit));
    }
    if (moreLimits)
        limits.push_back(moreLimits());
    if (!limits.empty())
        phasor::askForLimits(this, std::move(limits));
}

void PlotView::frame(Figure& figure) const {
    for (const auto& [axis, own] : {std::pair(xAxis, &figure.x), std::pair(yAxis, &figure.y)}) {
        own->logarithmic = axis->scaleType() == QCPAxis::stLogarithmic;
        if (isZoomed(axis->orientation()))
            std::tie(own->minimum, own->maximum) =
                std::pair(axis->range().lower, axis->range().upper);
    }
}

double PlotView::rowOfGain(double gain) const {
    constexpr double inset = 6.5; // pixels between the plot's top and a gain of 1
    const QRect area = axisRect()->rect();
    const double top = area.top() + inset;
    const double bottom = area.bottom() - 1;
    gain = std::max(m_gainScale == GainScale::Power ? gain * gain : gain, 1e-30);
    if (m_gainScale == GainScale::Decibels)
        return std::min(bottom,
                        yAxis->coordToPixel(yAxis->pixelToCoord(top) + 20 * std::log10(gain)));
    if (yAxis->scaleType() == QCPAxis::stLogarithmic)
        return std::min(bottom, yAxis->coordToPixel(yAxis->pixelToCoord(top) * gain));
    return std::lerp(bottom, top, gain);
}

void PlotView::setHome(const QCPRange& x, const QCPRange& y) {
    const auto drawable = [](const QCPRange& range) {
        if (QCPRange::validRange(range))
            return range;
        const double middle = std::isfinite(range.center()) ? range.center() : 0;
        const double half = middle == 0 ? 1 : std::abs(middle) / 100;
        return QCPRange(middle - half, middle + half);
    };
    m_homeX = drawable(x);
    m_homeY = drawable(y);
    if (!m_zoomed.testFlag(Qt::Horizontal))
        xAxis->setRange(m_homeX);
    if (!m_zoomed.testFlag(Qt::Vertical))
        yAxis->setRange(m_homeY);
    replotSoon();
}

void PlotView::fit(Qt::Orientations axes) {
    m_zoomed &= ~axes;
    setHome(m_homeX, m_homeY);
}

void PlotView::setEqualAspect(bool equal) {
    m_equalAspect = equal;
    replotSoon();
}

void PlotView::keepAspect() {
    const QSizeF room = axisRect()->size();
    if (!m_equalAspect || room.isEmpty())
        return;
    const QCPRange x = m_zoomed ? xAxis->range() : m_homeX;
    const QCPRange y = m_zoomed ? yAxis->range() : m_homeY;
    const double perPixel =
        std::max(x.size() / room.width(), m_zoomed ? 0 : y.size() / room.height());
    xAxis->setRange(x.center(), perPixel * room.width(), Qt::AlignCenter);
    yAxis->setRange(y.center(), perPixel * room.height(), Qt::AlignCenter);
    axisRect()->update(QCPLayoutElement::upPreparation);
}

QJsonArray PlotView::viewState() const {
    QJsonArray state;
    for (const QCPAxis* axis : {xAxis, yAxis})
        state.append(m_zoomed.testFlag(axis->orientation())
                         ? QJsonArray{axis->range().lower, axis->range().upper}
                         : QJsonArray());
    return state;
}

void PlotView::restoreViewState(const QJsonArray& state) {
    for (QCPAxis* axis : {xAxis, yAxis}) {
        const QJsonValue ends = state.at(axis == xAxis ? 0 : 1);
        const QCPRange range(ends[0].toDouble(), ends[1].toDouble());
        if (QCPRange::validRange(range)) {
            m_zoomed |= axis->orientation();
            axis->setRange(range);
        }
    }
    replotSoon();
}

void PlotView::setUserRange(QCPAxis* axis, QCPRange range) {
    // Narrower than this, a double can no longer tell the pixels apart.
    if (range.size() < std::abs(range.center()) * 1e-12 || !QCPRange::validRange(range))
        return;
    bool atHome = false;
    if (axis == xAxis && !m_equalAspect) {
        range = keptWithin(range, m_homeX, axis->scaleType() == QCPAxis::stLogarithmic);
        atHome = range.size() >= m_homeX.size() * (1 - 1e-9);
    }
    m_zoomed.setFlag(axis->orientation(), !atHome);
    axis->setRange(range);
    replotSoon();
}

void PlotView::zoom(Qt::Orientations axes, double factor, QPointF centre) {
    for (QCPAxis* axis : {xAxis, yAxis}) {
        if (!m_equalAspect && !axes.testFlag(axis->orientation()))
            continue;
        const auto [from, to] = pixelEnds(axis);
        const double fixed = along(axis, centre);
        setUserRange(axis, rangeBetween(axis, fixed + (from - fixed) / factor,
                                        fixed + (to - fixed) / factor));
    }
}

void PlotView::pan(QPointF pixels) {
    for (QCPAxis* axis : {xAxis, yAxis}) {
        // A fitted y axis stays put, so that panning along a curve does not lose it.
        if (axis == yAxis && !m_equalAspect && !m_zoomed.testFlag(Qt::Vertical))
            continue;
        const auto [from, to] = pixelEnds(axis);
        setUserRange(axis,
                     rangeBetween(axis, from - along(axis, pixels), to - along(axis, pixels)));
    }
}

QList<PlotOverlay*> PlotView::overlays() const {
    QList<PlotOverlay*> found = findChildren<PlotOverlay*>(Qt::FindDirectChildrenOnly);
    found.removeIf([](const PlotOverlay* overlay) { return !overlay->visible(); });
    std::ranges::reverse(found);
    return found;
}

std::optional<Qt::CursorShape> PlotView::overlayCursor(QPointF position) const {
    for (const PlotOverlay* overlay : overlays())
        if (const auto shape = overlay->cursorAt(position))
            return shape;
    return std::nullopt;
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    if (m_dragged || event->button() == Qt::RightButton)
        return;
    m_pressedAt = event->position();
    if (event->button() == Qt::LeftButton && axisRect()->rect().contains(event->pos()))
        for (PlotOverlay* overlay : overlays())
            if (overlay->press(event->position(), event->modifiers())) {
                m_dragged = overlay;
                return;
            }
    m_panFrom = event->position();
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position();
    const bool inside = axisRect()->rect().contains(event->pos());
    if (m_dragged) {
        m_dragged->drag(position);
    } else if (m_panFrom) {
        setCursor(Qt::ClosedHandCursor);
        pan(position - *std::exchange(m_panFrom, position));
    } else {
        setCursor(inside ? overlayCursor(position).value_or(Qt::ArrowCursor) : Qt::ArrowCursor);
    }
    if (inside)
        emit cursorMoved(xAxis->pixelToCoord(position.x()), yAxis->pixelToCoord(position.y()));
    else
        emit cursorLeft();
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
    const QPointF position = event->position();
    if (m_dragged) {
        if (event->button() == Qt::LeftButton)
            std::exchange(m_dragged, nullptr)->release(position);
    } else if (std::exchange(m_panFrom, std::nullopt)) {
        unsetCursor();
        if (event->button() == Qt::LeftButton && (position - m_pressedAt).manhattanLength() < 4)
            emit clicked(xAxis->pixelToCoord(position.x()), yAxis->pixelToCoord(position.y()));
    }
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (axisRect()->rect().contains(event->pos()) && overlayCursor(event->position()))
        mousePressEvent(event);
    else if (event->pos().x() < axisRect()->left() || event->pos().y() > axisRect()->bottom())
        askForLimits();
    else
        fit();
}

void PlotView::wheelEvent(QWheelEvent* event) {
    const bool vertical = event->modifiers().testFlag(Qt::ShiftModifier) ||
                          event->position().x() < axisRect()->left();
    const QPoint turn = event->angleDelta();
    if (std::abs(turn.x()) > std::abs(turn.y()) && !vertical)
        pan({turn.x() / 2.0, 0});
    else
        zoom(vertical ? Qt::Vertical : Qt::Horizontal,
             std::pow(wheelZoom, (turn.y() + turn.x()) / 120.0), event->position());
}

void PlotView::keyPressEvent(QKeyEvent* event) {
    const QPointF centre = axisRect()->center();
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(Qt::Horizontal, 2, centre);
    case Qt::Key_Minus:
        return zoom(Qt::Horizontal, 0.5, centre);
    case Qt::Key_0:
    case Qt::Key_Home:
        return fit();
    case Qt::Key_Left:
        return pan({keyPanPixels, 0});
    case Qt::Key_Right:
        return pan({-keyPanPixels, 0});
    case Qt::Key_Up:
        return pan({0, keyPanPixels});
    case Qt::Key_Down:
        return pan({0, -keyPanPixels});
    case Qt::Key_PageUp:
        return zoom(Qt::Vertical, 2, centre);
    case Qt::Key_PageDown:
        return zoom(Qt::Vertical, 0.5, centre);
    default:
        QCustomPlot::keyPressEvent(event);
    }
}

void PlotView::leaveEvent(QEvent*) {
    emit cursorLeft();
}

void PlotNote::setText(const QString& text) {
    if (std::exchange(m_text, text) != text)
        replotSoon();
}

void PlotNote::draw(QCPPainter* painter) {
    QFont font = parentPlot()->font();
    font.setPointSizeF(font.pointSizeF() * 1.2);
    painter->setFont(font);
    painter->setPen(theme().faintText);
    painter->drawText(clipRect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                      m_text);
}

} // namespace phasor
