#include "app/formats/format.h"
#include "app/formats/strokes/ink.h"
#include "app/report/atomic_file.h"
#include "app/report/figure.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace phasor {
namespace {

void writeStrokesPng(const Strokes& strokes, const Output& output, Progress& progress) {
    constexpr double longSide = 1600;
    const InkPage page(strokes);
    const double scale = longSide / std::max(page.box.width(), page.box.height());
    QImage picture((page.box.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter painter(&picture);
    page.paint(painter, strokes, scale, progress);
    painter.end();
    writePicture(picture, output.path);
}

void writeStrokesPdf(const Strokes& strokes, const Output& output, Progress& progress) {
    const InkPage page(strokes);
    // Readers take pages of 3 points to 200 inches.
    const double longest = std::max(page.box.width(), page.box.height());
    const double inches = std::clamp(page.pixelsPerUnit / 96, 0.2 / longest, 200 / longest);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Phasor");
    pdf.setPageSize(QPageSize((page.box.size() * inches).expandedTo({0.05, 0.05}), QPageSize::Inch,
                              {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter painter(&pdf);
    page.paint(painter, strokes, inches * pdf.resolution(), progress);
    painter.end();
    writeFileAtomically(output.path, buffer.data());
}

} // namespace

extern const Format strokePictureFormat{
    PHASOR_LABEL("PNG picture"),      "png", ForStrokes, nullptr, nullptr,
    writing<Strokes, writeStrokesPng>};
extern const Format strokePdfFormat{
    PHASOR_LABEL("PDF document"),     "pdf", ForStrokes, nullptr, nullptr,
    writing<Strokes, writeStrokesPdf>};

} // namespace phasor
