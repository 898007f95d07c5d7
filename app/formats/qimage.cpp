#include "app/formats/qimage.h"

#include "app/formats/images/pixels.h"
#include "app/formats/input.h"

#include <QColorSpace>

#include <cstring>

namespace phasor {

Image fromQImage(const QImage& picture) {
    const bool isFloat = picture.pixelFormat().typeInterpretation() == QPixelFormat::FloatingPoint;
    const bool deep = picture.depth() == 64 || picture.format() == QImage::Format_Grayscale16;
    const QImage rgba = picture.convertToFormat(isFloat ? QImage::Format_RGBA32FPx4
                                                : deep  ? QImage::Format_RGBA64
                                                        : QImage::Format_RGBA8888);
    Image image = allocateImage({.width = rgba.width(),
                                 .height = rgba.height(),
                                 .channels = 4,
                                 .type = isFloat ? SampleType::Float32
                                         : deep  ? SampleType::UInt16
                                                 : SampleType::UInt8,
                                 .iccProfile = picture.colorSpace().iccProfile()});
    for (int y = 0; y < image.height; ++y)
        std::memcpy(rowOf(image, y), rgba.constScanLine(y), bytesPerRow(image));

    const bool grey = picture.depth() <= 16 && picture.allGray();
    std::vector<int> channels = grey ? std::vector{0} : std::vector{0, 1, 2};
    if (picture.hasAlphaChannel())
        channels.push_back(3);
    return channels.size() == 4 ? image : withChannels(image, channels);
}

QImage toQImage(const Image& image, int page) {
    const bool deep = image.type == SampleType::UInt16;
    Progress silent;
    Image pixels =
        pageAsUnsigned(image, page, deep ? SampleType::UInt16 : SampleType::UInt8, silent);
    QImage::Format format = deep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888;
    if (pixels.channels == 1) {
        format = deep ? QImage::Format_Grayscale16 : QImage::Format_Grayscale8;
    } else if (pixels.channels == 2) {
        pixels = withChannels(pixels, {0, 0, 0, 1});
    } else if (pixels.channels == 3 && !deep) {
        format = QImage::Format_RGB888;
    } else if (pixels.channels == 3) {
        format = QImage::Format_RGBX64;
        pixels = withChannels(pixels, {0, 1, 2, 2});
        const std::span<std::uint16_t> samples = pixels.samples<std::uint16_t>();
        for (std::size_t filler = 3; filler < samples.size(); filler += 4)
            samples[filler] = 0xffff;
    }
    QImage picture(pixels.width, pixels.height, format);
    if (picture.isNull())
        throw std::bad_alloc();
    for (int y = 0; y < pixels.height; ++y)
        std::memcpy(picture.scanLine(y), rowOf(pixels, y), bytesPerRow(pixels));
    if (pixels.colourChannels() == 3 && !pixels.iccProfile.isEmpty())
        picture.setColorSpace(QColorSpace::fromIccProfile(pixels.iccProfile));
    return picture;
}

} // namespace phasor
