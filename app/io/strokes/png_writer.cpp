#include "app/io/strokes/png_writer.h"

#include "app/io/qimage.h"
#include "app/io/strokes/ink.h"

#include <QPainter>

namespace phasor {

QImage renderStrokes(const Strokes& strokes, const Progress& progress) {
    constexpr int longSide = 1600;
    const DrawingSheet sheet(strokes);
    const Bounds bounds = sheet.boundsOf(strokes);
    const double margin = 0.04 * longSide;
    const double extent = std::max(bounds.extent().real(), bounds.extent().imag());
    const double scale = extent > 0 ? (longSide - 2 * margin) / extent : 1;
    const Point size = bounds.extent() * scale + 2.0 * Point(margin, margin);

    QImage picture(qRound(size.real()), qRound(size.imag()), QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < strokes.strokes.size(); ++i) {
        progress.report(static_cast<double>(i) / static_cast<double>(strokes.strokes.size()));
        const Stroke& stroke = strokes.strokes[i];
        const Point offset = (sheet.offsetOf(stroke.drawing) - bounds.centre()) * scale;
        paintStroke(painter, stroke, {scale, offset + size / 2.0}, Qt::black, longSide / 400.0);
    }
    return picture;
}

void writeStrokesPng(const Strokes& strokes, const QString& path, Progress& progress) {
    writePicture(renderStrokes(strokes, progress), path);
}

} // namespace phasor
