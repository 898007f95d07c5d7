#include "app/data/limits.h"
#include "app/formats/bytes.h"
#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/pixels.h"
#include "app/formats/qimage.h"
#include "app/report/figure.h"

#include <QImageReader>

namespace phasor {
namespace {

QImage decodeWithQt(const Input& input, const char* format) {
    QImageReader::setAllocationLimit(0); // Phasor's own limits apply instead.
    QImageReader reader(&input.device(), format);
    const double pixels = static_cast<double>(reader.size().width()) * reader.size().height();
    checkPixelCount(pixels);
    checkFreeMemory(pixels * 12);
    QImage picture = reader.read();
    if (picture.isNull())
        throw damagedFile(format, reader.errorString());
    return picture;
}

Image readBmp(const Input& input, Progress&) {
    // Qt pads a truncated bitmap without a word.
    const std::string_view bytes = input.bytes();
    checkFileHolds(26, bytes.size());
    const bool hasModernHeader = bytes.size() >= 54 && loadAs<quint32>(&bytes[14]) >= 40;
    if (hasModernHeader) {
        const double width = std::abs(static_cast<double>(loadAs<qint32>(&bytes[18])));
        const double height = std::abs(static_cast<double>(loadAs<qint32>(&bytes[22])));
        const double rowBits = width * loadAs<quint16>(&bytes[28]);
        const auto compression = loadAs<quint32>(&bytes[30]);
        const double size = compression == 1 || compression == 2
                                ? loadAs<quint32>(&bytes[34])
                                : std::ceil(rowBits / 32) * 4 * (height - 1) + rowBits / 8;
        checkPixelCount(width * height);
        checkFileHolds(loadAs<quint32>(&bytes[10]) + size, bytes.size());
    }
    Image image = fromQImage(decodeWithQt(input, "BMP"));
    if (hasModernHeader)
        image.pixelSize =
            pixelSizeFromDotsPerMetre(loadAs<qint32>(&bytes[38]), loadAs<qint32>(&bytes[42]));
    return image;
}

void writeBmp(const Image& image, const Output& output, Progress& progress) {
    const auto density = dotsPerMetre(image.pixelSize);
    const bool calibrated = density && std::min((*density)[0], (*density)[1]) >= 1000 &&
                            std::max((*density)[0], (*density)[1]) < 2e9;
    QImage picture = toQImage(fitted(image, {.format = "BMP", .pixelSize = calibrated}, progress));
    constexpr int uncalibrated = 3780; // 96 dpi
    picture.setDotsPerMeterX(calibrated ? qRound((*density)[0]) : uncalibrated);
    picture.setDotsPerMeterY(calibrated ? qRound((*density)[1]) : uncalibrated);
    progress.checkCancelled();
    writePicture(picture, output.path);
}

Image readGif(const Input& input, Progress& progress) {
    if (input.bytes().find(';', input.bytes().size() -
                                    std::min<std::size_t>(16, input.bytes().size())) ==
        std::string_view::npos)
        throw damagedFile("GIF", Text::tr("it ends early"));
    if (QImageReader(&input.device(), "GIF").imageCount() > 1)
        progress.warn("only the first frame of the animation was read");
    return fromQImage(decodeWithQt(input, "GIF"));
}

} // namespace

extern const Format bmpFormat{
    PHASOR_LABEL("BMP image"),
    "bmp",
    ForImages,
    bySignature<[](const Input& in) { return in.has("BM") && in.has("\0\0\0", 15); }>,
    reading<readBmp>,
    writing<Image, writeBmp>};

extern const Format gifFormat{
    PHASOR_LABEL("GIF image"),
    "gif",
    0,
    bySignature<[](const Input& in) { return in.has("GIF87a") || in.has("GIF89a"); }>,
    reading<readGif>,
    nullptr};

} // namespace phasor
