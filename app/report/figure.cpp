#include "app/report/figure.h"

#include "app/data/quantile.h"
#include "app/report/atomic_file.h"
#include "app/report/figure/marks.h"

#include <QBuffer>
#include <QImageWriter>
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
    QImage image(figure.size * scale,
                 figure.dark ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    image.fill(figure.dark ? Qt::transparent : Qt::white);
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
        throw UsageError("%1: a figure can be written as .png, .svg or .pdf", path);
    if (extensionOf(path) == "png")
        writePicture(renderFigure(figure, printScale), path);
    else
        writeFileAtomically(path, vectorFigure(figure, extensionOf(path) == "pdf"));
}

void writePicture(const QImage& picture, const QString& path) {
    AtomicFile file(path);
    QImageWriter writer(&file.device(), extensionOf(path).toLatin1());
    if (!writer.write(picture))
        file.fail(writer.errorString());
    file.commit();
}

FigureAxis levelScale(const std::vector<float>& levels, const QString& unit) {
    constexpr float narrowest = 20;
    constexpr float widest = 100;
    std::vector<float> sample;
    for (std::size_t i = 0; i < levels.size(); i += levels.size() / 50'000 | 1)
        sample.push_back(levels[i]);
    const float top = *std::ranges::max_element(levels);
    const float bottom = std::clamp(quantileOf(sample, 0.05), top - widest, top - narrowest);
    return {.label = Text::tr("Level"), .unit = unit, .minimum = bottom, .maximum = top};
}

} // namespace phasor
