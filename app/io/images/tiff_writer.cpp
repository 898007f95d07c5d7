#include "app/data/numbers.h"
#include "app/io/atomic_file.h"
#include "app/io/float_tiff.h"
#include "app/io/images/calibration.h"
#include "app/io/images/codecs.h"
#include "app/io/images/pixels.h"
#include "app/io/images/tiff_handle.h"

namespace phasor {
namespace {

/// TIFF text is ASCII; ImageJ escapes the rest.
QByteArray escapedForImageJ(const QString& text) {
    QByteArray ascii;
    for (const QChar character : text.simplified()) {
        if (character.unicode() < 127)
            ascii += character.toLatin1();
        else
            ascii += "\\u" +
                     QByteArray::number(character.unicode(), 16).toUpper().rightJustified(4, '0');
    }
    return ascii;
}

/// Empty where the resolution tags say everything. It has no "images" line, from which ImageJ
/// would conclude that the pages follow one another with no directories between.
QByteArray imageJDescription(const ImageInfo& info, const SettingsRecord& settings) {
    const auto& size = info.pixelSize;
    const bool tagsSuffice = !size || (size->unit == "inch" && size->z == 0 &&
                                       pixelSizeFromDpi(1 / size->x, 1 / size->y));
    if (tagsSuffice && settings.empty())
        return {};
    QByteArray text = "ImageJ=1.11a\n";
    if (info.pages > 1)
        text += "slices=" + QByteArray::number(info.pages) + '\n';
    if (size)
        text += "unit=" + escapedForImageJ(size->unit == "µm" ? "micron" : size->unit) + '\n';
    if (size && size->z > 0)
        text += "spacing=" + exactNumber(size->z).toLatin1() + '\n';
    for (const auto& [name, value] : settings)
        text += "phasor." + escapedForImageJ(name) + '=' + escapedForImageJ(value) + '\n';
    return text;
}

void describeTiffPage(TIFF* tiff, const ImageInfo& info, std::uint32_t stripRows) {
    const char kind = numpyName(info.type)[0];
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, info.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, info.height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, info.channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * bytesPerSample(info.type)));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 kind == 'f'   ? SAMPLEFORMAT_IEEEFP
                 : kind == 'i' ? SAMPLEFORMAT_INT
                               : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 info.colourChannels() == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, stripRows);
    if (info.hasAlpha()) {
        const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    }
    if (info.pixelSize) {
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 1 / info.pixelSize->x);
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 1 / info.pixelSize->y);
        TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT,
                     info.pixelSize->unit == "inch" ? RESUNIT_INCH : RESUNIT_NONE);
    }
    if (!info.iccProfile.isEmpty())
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(info.iccProfile.size()),
                     info.iccProfile.constData());
}

void writeTiffPages(const ImageInfo& info, std::span<const std::byte> samples,
                    const SettingsRecord& settings, const QString& path, const Progress& progress) {
    AtomicFile file(path);
    {
        const TiffHandle tiff(file.device(), samples.size() > 4'000'000'000 ? "w8" : "w");
        if (tiff.get() == nullptr)
            file.fail(tiff.lastError());
        const QByteArray description = imageJDescription(info, settings);
        if (!description.isEmpty())
            TIFFSetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, description.constData());
        const std::size_t stride = bytesPerRow(info);
        const int stripRows =
            static_cast<int>(std::clamp<std::size_t>((1 << 20) / stride, 1, info.height));
        // libtiff takes the samples as writable but, uncompressed, only passes them on.
        auto* next = const_cast<std::byte*>(samples.data());
        for (int page = 0; page < info.pages; ++page) {
            describeTiffPage(tiff.get(), info, stripRows);
            for (int top = 0; top < info.height; top += stripRows) {
                progress.report((page + static_cast<double>(top) / info.height) / info.pages);
                const auto size =
                    static_cast<tmsize_t>(stride * std::min(stripRows, info.height - top));
                if (TIFFWriteRawStrip(tiff.get(), top / stripRows, next, size) != size)
                    file.fail(tiff.lastError());
                next += size;
            }
            if (TIFFWriteDirectory(tiff.get()) == 0)
                file.fail(tiff.lastError());
        }
    }
    file.commit();
}

} // namespace

void writeTiff(const Image& image, const QString& path, Progress& progress) {
    writeTiffPages(image, image.bytes(), {}, path, progress);
}

void writeFloatTiff(std::span<const float> values, int width, int height,
                    const SettingsRecord& settings, const QString& path,
                    const std::optional<PixelSize>& pixelSize) {
    ImageInfo info{
        .width = width, .height = height, .type = SampleType::Float32, .pixelSize = pixelSize};
    info.pages = static_cast<int>(values.size() / info.pixelsPerPage());
    writeTiffPages(info, std::as_bytes(values), settings, path, {});
}

} // namespace phasor
