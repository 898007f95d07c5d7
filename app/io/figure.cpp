#include "app/io/figure.h"

#include "app/io/atomic_file.h"
#include "app/io/figure/drawing.h"
#include "app/io/input.h"
#include "app/io/qimage.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace phasor {
namespace {

constexpr int unitsPerInch = 96;
constexpr double printScale = 2;

QByteArray vectorFigure(const Figure& figure, bool asPdf) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (asPdf) {
        QPdfWriter pdf(&buffer);
        pdf.setCreator("Phasor");
        pdf.setTitle(figure.title);
        pdf.setPageSize(QPageSize(QSizeF(figure.size) / unitsPerInch, QPageSize::Inch, {},
                                  QPageSize::ExactMatch));
        pdf.setPageMargins({});
        QPainter painter(&pdf);
        painter.setRenderHint(QPainter::LosslessImageRendering);
        painter.scale(1.0 * pdf.resolution() / unitsPerInch, 1.0 * pdf.resolution() / unitsPerInch);
        drawFigure(painter, figure, printScale);
    } else {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(figure.size);
        svg.setViewBox(QRect(QPoint(), figure.size));
        svg.setResolution(unitsPerInch);
        // Some versions of Qt do not escape these, so they hold nothing of the user's.
        svg.setTitle("Figure");
        svg.setDescription("Made with Phasor");
        QPainter painter(&svg);
        drawFigure(painter, figure, printScale);
    }
    return buffer.data();
}

} // namespace

QImage renderFigure(const Figure& figure, double scale) {
    QImage image(figure.size * scale, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(scale, scale);
    drawFigure(painter, figure, scale);
    painter.end();
    return image;
}

bool isFigurePath(const QString& path) {
    return QStringList{"png", "svg", "pdf"}.contains(extensionOf(path));
}

void writeFigure(const Figure& figure, const QString& path) {
    if (!isFigurePath(path))
        throw UsageError(Text::tr("%1: a figure can be written as .png, .svg or .pdf").arg(path));
    if (extensionOf(path) == "png")
        writePicture(renderFigure(figure, printScale), path);
    else
        writeFileAtomically(path, vectorFigure(figure, extensionOf(path) == "pdf"));
}

} // namespace phasor
