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

QImage renderDots(const Figure& figure, QSize dots) {
    QImage image(dots,
                 figure.hasGround ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw Error("there is not enough memory for a figure of %1 × %2 px", dots.width(),
                    dots.height());
    image.fill(Qt::transparent);
    QPainter painter(&image);
    const double scale = 1.0 * dots.width() / figure.size.width();
    painter.scale(scale, 1.0 * dots.height() / figure.size.height());
    drawFigure(painter, figure, scale);
    painter.end();
    return image;
}

QByteArray vectorFigure(const Figure& figure, bool asPdf) {
    const FigurePage page = pageOf(figure);
    const double dotsPerUnit = page.dpi * page.inches.width() / figure.size.width();
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (asPdf) {
        QPdfWriter pdf(&buffer);
        pdf.setCreator("Phasor");
        pdf.setTitle(figure.title);
        pdf.setPageSize(QPageSize(page.inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        QPainter painter(&pdf);
        painter.setRenderHint(QPainter::LosslessImageRendering);
        painter.scale(1.0 * pdf.width() / figure.size.width(),
                      1.0 * pdf.height() / figure.size.height());
        drawFigure(painter, figure, dotsPerUnit);
    } else {
        constexpr int hundredthsOfMm = 2540; // The size is given in whole dots.
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize((page.inches * hundredthsOfMm).toSize());
        svg.setViewBox(QRect(QPoint(), figure.size));
        svg.setResolution(hundredthsOfMm);
        // Some versions of Qt do not escape these, so they hold nothing of the user's.
        svg.setTitle("Figure");
        svg.setDescription("Made with Phasor");
        QPainter painter(&svg);
        drawFigure(painter, figure, dotsPerUnit);
    }
    return buffer.data();
}

} // namespace

FigurePage pageOf(const Figure& figure) {
    return figure.page.value_or(FigurePage{QSizeF(figure.size) / 96, 192});
}

QImage renderFigure(const Figure& figure, double scale) {
    return renderDots(figure, figure.size * scale);
}

QImage renderPage(const Figure& figure) {
    const FigurePage page = pageOf(figure);
    QImage image = renderDots(figure, (page.inches * page.dpi).toSize());
    image.setDotsPerMeterX(qRound(page.dpi / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

bool isFigurePath(const QString& path) {
    return QStringList{"png", "svg", "pdf"}.contains(extensionOf(path));
}

void writeFigure(const Figure& figure, const QString& path) {
    if (!isFigurePath(path))
        throw UsageError("%1: a figure can be written as .png, .svg or .pdf", path);
    if (extensionOf(path) == "png")
        writePicture(renderPage(figure), path);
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
