#include "app/formats/format.h"
#include "app/formats/qimage.h"
#include "app/formats/strokes/ink.h"
#include "app/report/figure.h"

#include <QPainter>

namespace phasor {
namespace {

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

void writeStrokesPng(const Strokes& strokes, const Output& output, Progress& progress) {
    writePicture(renderStrokes(strokes, progress), output.path);
}

} // namespace

extern const Format strokePictureFormat{
    PHASOR_LABEL("PNG picture"),      "png", ForStrokes, nullptr, nullptr,
    writing<Strokes, writeStrokesPng>};

} // namespace phasor
