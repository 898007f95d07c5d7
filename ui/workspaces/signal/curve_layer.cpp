#include "ui/workspaces/signal/curve_layer.h"

#include "ui/theme/theme.h"
#include "ui/views/column_fill.h"

namespace phasor {
namespace {

constexpr double curveWidth = 1.25;
constexpr double dottedSpacing = 9; ///< pixels between values from which each gets a dot
constexpr int swatchWidth = 16;
constexpr int captionGap = 12;
constexpr int captionInset = 8;

} // namespace

Stretch PlotSeries::between(double from, double to) const {
    const auto indexAt = [&](double position) {
        return static_cast<std::size_t>(
            std::clamp(std::ceil((position - start) / step), 0.0, static_cast<double>(size)));
    };
    return Stretch{indexAt(from), indexAt(to)}.within(size);
}

Extremes PlotSeries::range() const {
    Extremes all = extremes({});
    for (const QPointF dot : dots)
        all.include(dot.y());
    return all;
}

void CurveLayer::setSeries(std::vector<PlotSeries> series) {
    m_series = std::move(series);
    replotSoon();
}

double CurveLayer::heightOf(double value) const {
    const QRect area = clipRect();
    const double overshoot = 50.0 * area.height();
    return std::clamp(yAxis()->coordToPixel(value), area.top() - overshoot,
                      area.bottom() + overshoot);
}

void CurveLayer::draw(QCPPainter* painter) {
    const QCPAxis* axis = xAxis();
    const QRect area = parentPlot()->axisRect()->rect();
    const double pixel = 1 / painter->device()->devicePixelRatioF();
    QPainter& plain = *painter;
    plain.setRenderHint(QPainter::Antialiasing);
    for (const PlotSeries& series : m_series) {
        plain.setPen(QPen(series.colour, 3, Qt::SolidLine, Qt::RoundCap));
        for (const QPointF dot : series.dots)
            if (axis->range().contains(dot.x()))
                plain.drawPoint(QPointF(axis->coordToPixel(dot.x()), heightOf(dot.y())));
        if (!series.dots.empty())
            continue;
        // On a logarithmic axis, values lie apart on the left and crowd on the right.
        const auto isSparse = [&](int x) {
            return (axis->pixelToCoord(x + pixel) - axis->pixelToCoord(x)) < 1.5 * series.step;
        };
        int split = area.left();
        while (split <= area.right() && isSparse(split))
            ++split;
        if (split > area.left()) {
            const Stretch inside = series.between(axis->range().lower, axis->pixelToCoord(split));
            drawPoints(
                plain, series,
                Stretch{inside.begin - std::min<std::size_t>(inside.begin, 1), inside.end + 1}
                    .within(series.size));
        }
        if (split <= area.right())
            drawColumns(plain, series, split, pixel);
    }
}

void CurveLayer::drawPoints(QPainter& painter, const PlotSeries& series, Stretch points) const {
    const QCPAxis* axis = xAxis();
    QList<QPointF> places;
    for (std::size_t i = points.begin; i < points.end; ++i) {
        const double position = series.start + static_cast<double>(i) * series.step;
        const Extremes value = series.extremes({i, i + 1});
        if (!value.empty() && (position > 0 || axis->scaleType() == QCPAxis::stLinear))
            places << QPointF(std::clamp(axis->coordToPixel(position), -1e6, 1e6),
                              heightOf(value.high));
    }
    // Separate segments take the raster engine's quick path; a wide polyline takes seconds.
    QList<QLineF> segments;
    for (qsizetype i = 1; series.joined && i < places.size(); ++i)
        segments << QLineF(places[i - 1], places[i]);
    painter.setPen(QPen(series.colour, curveWidth, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(segments);
    const bool farApart = static_cast<double>(points.size()) * dottedSpacing < clipRect().width();
    if (series.joined && !farApart)
        return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(series.colour);
    for (const QPointF place : places)
        painter.drawEllipse(place, 2, 2);
}

void CurveLayer::drawColumns(QPainter& painter, const PlotSeries& series, double left,
                             double width) const {
    const QCPAxis* axis = xAxis();
    const QRect area = clipRect();
    const auto columns = static_cast<int>((area.right() + 1 - left) / width);
    ColumnFill fill(painter, area);
    for (int column = 0; column < columns; ++column) {
        const double x = left + column * width;
        Stretch values = series.between(axis->pixelToCoord(x), axis->pixelToCoord(x + width));
        if (values.size() == 0)
            continue;
        if (series.joined && values.begin > 0)
            --values.begin;
        const Extremes range = series.extremes(values);
        if (range.empty())
            continue;
        const double reach = series.joined ? 0.5 : 1.5;
        const double top = std::max(heightOf(range.high) - reach, area.top() - 1.0);
        const double bottom = std::min(heightOf(range.low) + reach, area.bottom() + 2.0);
        if (top < bottom)
            fill.add(QRectF(x, top, series.joined ? 1 : 2, bottom - top), series.colour);
    }
}

PlotCaption::PlotCaption(QCustomPlot* plot) : PlotLayer(plot, "axes") {
    connect(plot, &QCustomPlot::beforeReplot, this, &PlotCaption::fitMargin);
    fitMargin();
}

int PlotCaption::widthOf(const Entry& entry) const {
    return QFontMetrics(xAxis()->tickLabelFont()).horizontalAdvance(entry.text) +
           (entry.swatch.isValid() ? swatchWidth : 0) + captionGap;
}

void PlotCaption::fitMargin() {
    int total = 0;
    for (const Entry& entry : m_entries)
        total += widthOf(entry);
    if (std::exchange(m_fittedWidth, parentPlot()->width()) != m_fittedWidth || m_entries.empty())
        m_lines = 1;
    if (total - captionGap > m_fittedWidth - 2 * captionInset)
        m_lines = 2;
    QMargins margins = parentPlot()->axisRect()->minimumMargins();
    margins.setTop(m_lines * parentPlot()->fontMetrics().height() + 10);
    parentPlot()->axisRect()->setMinimumMargins(margins);
}

void PlotCaption::setEntries(std::vector<Entry> entries) {
    m_entries = std::move(entries);
    QStringList texts;
    for (const Entry& entry : m_entries)
        texts << entry.text;
    parentPlot()->setAccessibleDescription(texts.join(", "));
    replotSoon();
}

void PlotCaption::draw(QCPPainter* painter) {
    painter->setFont(xAxis()->tickLabelFont());
    painter->setPen(theme().faintText);
    const int right = parentPlot()->width() - captionInset;
    const int height = parentPlot()->fontMetrics().height();
    int total = -captionGap;
    for (const Entry& entry : m_entries)
        total += widthOf(entry);
    const int axis = std::max(captionInset, parentPlot()->axisRect()->left());
    const int left = m_lines > 1 ? axis : std::clamp(right - total, captionInset, axis);
    int x = left;
    int line = 0;
    for (const Entry& entry : m_entries) {
        if (x > left && x + widthOf(entry) - captionGap > right && line + 1 < m_lines) {
            x = left;
            ++line;
        }
        if (x > right - 2 * swatchWidth)
            break;
        QRect room(x, 4 + line * height, right + 1 - x, height);
        if (entry.swatch.isValid()) {
            painter->fillRect(x, room.center().y(), swatchWidth - 5, 3, entry.swatch);
            room.setLeft(x + swatchWidth);
        }
        painter->drawText(
            room, Qt::AlignVCenter,
            painter->fontMetrics().elidedText(entry.text, Qt::ElideRight, room.width() + 1));
        x += widthOf(entry);
    }
}

int linkedMargin(const QWidget& plot) {
    return plot.fontMetrics().horizontalAdvance("-0.000") + plot.fontMetrics().height() + 12;
}

void showTimeAxis(PlotView& plot, const SignalAxes& axes) {
    if (axes.epoch)
        plot.setDateAxis(*axes.epoch, axes.secondsPerUnit);
    else
        plot.setAxis(plot.xAxis, axes.timeLabel, axes.timeUnit);
}

} // namespace phasor
