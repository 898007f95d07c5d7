#include "ui/dialogs/data_sketch.h"

#include "app/formats/qimage.h"
#include "app/formats/strokes/ink.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace phasor {
namespace {

/// The first channels one above the other, each as the extremes of a few hundred slices.
Sketch sketchOf(const Signal& signal) {
    const std::size_t lanes = std::min<std::size_t>(signal.channels.size(), 4);
    const std::size_t slices = std::min<std::size_t>(signal.length(), 600);
    Sketch sketch;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const std::vector<float>& samples = signal.channels[lane].samples;
        QPolygonF line;
        for (std::size_t slice = 0; slice < slices; ++slice) {
            const auto [low, high] =
                std::minmax_element(samples.data() + slice * samples.size() / slices,
                                    samples.data() + (slice + 1) * samples.size() / slices);
            const double x =
                static_cast<double>(slice) / std::max(1.0, static_cast<double>(slices) - 1);
            line << QPointF(x, *std::min(low, high)) << QPointF(x, *std::max(low, high));
        }
        const QRectF box = line.boundingRect();
        for (QPointF& point : line) {
            const double height =
                box.height() > 0 ? (point.y() - box.center().y()) / box.height() : 0;
            point.setY((static_cast<double>(lane) + 0.5 - 0.85 * height) /
                       static_cast<double>(lanes));
        }
        sketch.lines.push_back(line);
        sketch.names << signal.channels[lane].name;
    }
    return sketch;
}

Sketch sketchOf(const Image& image) {
    return {.picture =
                toQImage(image).scaled(900, 900, Qt::KeepAspectRatio, Qt::SmoothTransformation),
            .aspect = static_cast<double>(image.width) / image.height};
}

Sketch sketchOf(const Strokes& drawing) {
    constexpr std::size_t mostStrokes = 500;
    const auto first =
        std::span(drawing.strokes).first(std::min(drawing.strokes.size(), mostStrokes));
    const Strokes shown{{first.begin(), first.end()}};
    const DrawingSheet sheet(shown);
    const Bounds bounds = sheet.boundsOf(shown);
    const double margin = bounds.diagonal() > 0 ? 0.02 * bounds.diagonal() : 1;
    const Point size = bounds.extent() + Point(margin, margin);
    Sketch sketch{.aspect = size.real() / size.imag()};
    for (const Stroke& stroke : shown.strokes) {
        QPolygonF& line = sketch.lines.emplace_back();
        const std::size_t stride = 1 + stroke.points.size() * shown.strokes.size() / 30'000;
        for (std::size_t i = 0; i < stroke.points.size(); i += stride) {
            const Point point = stroke.points[i] + sheet.offsetOf(stroke.drawing) - bounds.centre();
            line << QPointF(0.5 + point.real() / size.real(), 0.5 + point.imag() / size.imag());
        }
        if (stroke.closed && !line.isEmpty())
            line << QPointF(line.front());
    }
    return sketch;
}

} // namespace

Sketch Sketch::of(const Data& data) {
    return std::visit([](const auto& content) { return sketchOf(content); }, data);
}

void SketchView::setSketch(Sketch sketch) {
    m_sketch = std::move(sketch);
    update();
}

void SketchView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setPen(theme().border);
    painter.setBrush(theme().canvas);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    QRectF area = QRectF(rect()).adjusted(10, 8, -10, -8);
    if (m_sketch.aspect > 0) {
        const QSizeF size = QSizeF(m_sketch.aspect, 1).scaled(area.size(), Qt::KeepAspectRatio);
        area = {area.center() - QPointF(size.width(), size.height()) / 2, size};
    }
    painter.drawImage(area, m_sketch.picture);
    const QTransform place(area.width(), 0, 0, area.height(), area.left(), area.top());
    for (std::size_t i = 0; i < m_sketch.lines.size(); ++i) {
        painter.setPen(QPen(theme().curve(m_sketch.names.isEmpty() ? 0 : i), 0));
        painter.drawPolyline(place.map(m_sketch.lines[i]));
    }
    const double laneHeight =
        area.height() / static_cast<double>(std::max<qsizetype>(1, m_sketch.names.size()));
    double top = area.top();
    for (const QString& name : m_sketch.names) {
        const QString text = fontMetrics().elidedText(name, Qt::ElideRight, width() / 2);
        const QRectF label(area.left() - 4, top, fontMetrics().horizontalAdvance(text) + 8,
                           fontMetrics().height());
        painter.fillRect(label, withAlpha(theme().canvas, 0.8));
        painter.setPen(theme().text);
        painter.drawText(label, Qt::AlignCenter, text);
        top += laneHeight;
    }
}

} // namespace phasor
