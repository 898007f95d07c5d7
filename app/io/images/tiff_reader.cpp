#include "app/io/images/calibration.h"
#include "app/io/images/codecs.h"
#include "app/io/images/pixels.h"
#include "app/io/images/tiff_samples.h"
#include "app/io/limits.h"
#include "app/io/rounding.h"

namespace phasor {
namespace {

/// What the tags of the first page say about the meaning of the samples.
struct TiffMeaning {
    QString description;
    std::optional<PixelSize> pixelSize;
    QByteArray profile;
    std::vector<std::array<std::uint16_t, 3>> palette;
    int firstExtraSample = EXTRASAMPLE_UNSPECIFIED;
    int orientation = ORIENTATION_TOPLEFT;
};

std::optional<PixelSize> tiffPixelSize(const TiffHandle& tiff, const QString& description) {
    const double x = tiff.field<float>(TIFFTAG_XRESOLUTION);
    const double y = tiff.field<float>(TIFFTAG_YRESOLUTION, static_cast<float>(x));
    if (auto described = pixelSizeFromDescription(description, x, y))
        return described;
    const auto unit = tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    if (unit == RESUNIT_CENTIMETER)
        return pixelSizeFromDotsPerMetre(100 * x, 100 * y);
    return unit == RESUNIT_INCH ? pixelSizeFromDpi(x, y) : std::nullopt;
}

TiffMeaning tiffMeaning(const TiffHandle& tiff, const TiffLayout& layout) {
    TiffMeaning meaning;
    const QByteArray description = tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION);
    meaning.description = description.isValidUtf8() ? QString::fromUtf8(description)
                                                    : QString::fromLatin1(description);
    meaning.pixelSize = tiffPixelSize(tiff, meaning.description);
    meaning.orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);

    std::uint32_t size = 0;
    const char* profile = nullptr;
    if (TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &size, &profile) != 0)
        meaning.profile = QByteArray(profile, size);
    std::uint16_t count = 0;
    const std::uint16_t* extras = nullptr;
    if (TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &extras) != 0 && count > 0)
        meaning.firstExtraSample = extras[0];

    // ImageJ's palette is only a way of showing the samples, which are the measurement.
    const std::uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
    if (layout.photometric == PHOTOMETRIC_PALETTE && layout.bits <= 16 && layout.samples == 1 &&
        layout.format == SAMPLEFORMAT_UINT && !meaning.description.startsWith("ImageJ=") &&
        TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue) != 0)
        for (int index = 0; index < 1 << layout.bits; ++index)
            meaning.palette.push_back({red[index], green[index], blue[index]});
    return meaning;
}

/// The offsets of the directories laid out like the first, leaving out thumbnails.
std::vector<toff_t> tiffPages(const TiffHandle& tiff, const TiffLayout& layout,
                              std::size_t fileSize, Progress& progress) {
    std::vector<toff_t> pages;
    int others = 0;
    while (true) {
        progress.checkCancelled();
        const bool isReduced =
            (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
        if (TiffLayout(tiff) == layout) {
            pages.push_back(TIFFCurrentDirOffset(tiff.get()));
            checkPixelCount(static_cast<double>(pages.size()) * layout.width * layout.height);
            checkTiffExtent(tiff, layout, fileSize);
        } else if (!isReduced) {
            ++others;
        }
        if (TIFFLastDirectory(tiff.get()) != 0)
            break;
        if (TIFFReadDirectory(tiff.get()) == 0)
            throw damagedFile("TIFF",
                              Text::tr("the page after page %1 is missing").arg(pages.size()));
    }
    if (others > 0)
        progress.warn(Text::tr("%1 pages differ from the first in size or depth and were left out")
                          .arg(others));
    return pages;
}

/// Whether the samples are grey levels, palette indices, RGB or inks, once decoded.
bool hasPlainSamples(const TiffHandle& tiff, const TiffLayout& layout) {
    if (layout.photometric == PHOTOMETRIC_YCBCR)
        return tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
               tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG &&
               TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB) != 0;
    return layout.photometric <= PHOTOMETRIC_SEPARATED || layout.photometric == PHOTOMETRIC_CFA;
}

/// Lets libtiff convert YCbCr, Lab and the like.
void decodeAsRgb(const TiffHandle& tiff, Image& image, int page) {
    checkFreeMemory(4.0 * static_cast<double>(image.pixelsPerPage()));
    std::vector<std::uint32_t> packed(image.pixelsPerPage());
    const int asStored = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    if (TIFFReadRGBAImageOriented(tiff.get(), image.width, image.height, packed.data(), asStored,
                                  1) == 0)
        throw damagedFile("TIFF", tiff.lastError());
    std::uint8_t* out = image.samples<std::uint8_t>(page).data();
    for (const std::uint32_t pixel : packed)
        for (const int shift : {0, 8, 16})
            *out++ = static_cast<std::uint8_t>(pixel >> shift);
}

Image throughPalette(const Image& indices, const TiffMeaning& meaning) {
    const auto& palette = meaning.palette;
    const bool grey = std::all_of(palette.begin(), palette.end(), [](const auto& colour) {
        return colour[0] == colour[1] && colour[1] == colour[2];
    });
    // Some programs store 8-bit entries where the format asks for 16.
    const bool narrow = std::all_of(palette.begin(), palette.end(), [](const auto& colour) {
        return (colour[0] | colour[1] | colour[2]) < 256;
    });
    ImageInfo info = indices;
    info.channels = grey ? 1 : 3;
    Image image = allocateImage(info);
    const auto lookUp = [&]<class T>(T) {
        const int shift = sizeof(T) == 1 && !narrow ? 8 : 0;
        const T* in = indices.samples<T>().data();
        T* out = image.samples<T>().data();
        for (std::size_t pixel = 0; pixel < image.pixelsPerPage() * image.pages; ++pixel)
            for (int channel = 0; channel < image.channels; ++channel)
                *out++ = static_cast<T>(palette[in[pixel]][channel] >> shift);
    };
    if (info.type == SampleType::UInt8)
        lookUp(std::uint8_t{});
    else
        lookUp(std::uint16_t{});
    return image;
}

/// Makes 0 black, spreads depths under 8 bits over 0 to 255, and undoes premultiplied alpha.
void normaliseTones(Image& image, const TiffLayout& layout, const TiffMeaning& meaning) {
    const bool isUnsigned = layout.format == SAMPLEFORMAT_UINT && layout.bits <= 32;
    const bool inverted = isUnsigned && layout.photometric == PHOTOMETRIC_MINISWHITE;
    const bool shallow = isUnsigned && layout.bits < 8;
    const bool premultiplied =
        image.hasAlpha() && meaning.firstExtraSample == EXTRASAMPLE_ASSOCALPHA;
    if (!inverted && !shallow && !premultiplied)
        return;
    const double full = isFloating(image.type) ? 1 : std::ldexp(1.0, layout.bits) - 1;
    const double gain = shallow ? 255 / full : 1;
    const int colours = image.colourChannels();
    std::size_t clipped = 0;
    withSampleType(image.type, [&]<class T>(T) {
        T* pixel = image.samples<T>().data();
        for (std::size_t i = 0; i < image.pixelsPerPage() * image.pages;
             ++i, pixel += image.channels) {
            const double cover = premultiplied && pixel[colours] > 0 ? full / pixel[colours] : 1;
            for (int channel = 0; channel < image.channels; ++channel) {
                double value = pixel[channel];
                if (channel < colours)
                    value = inverted ? full - value * cover : value * cover;
                pixel[channel] = roundedTo<T>(value * gain, clipped);
            }
        }
    });
}

/// Bands that are not colours, as in a multispectral image, become pages.
Image bandsAsPages(const Image& bands, Progress& progress) {
    checkPixelCount(static_cast<double>(bands.pixelsPerPage()) * bands.pages * bands.channels);
    ImageInfo info = bands;
    info.pages *= bands.channels;
    info.channels = 1;
    Image image = allocateImage(info);
    withSampleType(info.type, [&]<class T>(T) {
        for (int page = 0; page < info.pages; ++page) {
            const T* in = bands.samples<T>(page / bands.channels).data() + page % bands.channels;
            T* out = image.samples<T>(page).data();
            for (std::size_t pixel = 0; pixel < info.pixelsPerPage(); ++pixel)
                out[pixel] = in[pixel * bands.channels];
        }
    });
    progress.warn(Text::tr("the %1 bands of each pixel were read as pages").arg(bands.channels));
    return image;
}

Image interpreted(Image image, const TiffLayout& layout, const TiffMeaning& meaning,
                  Progress& progress) {
    if (!meaning.palette.empty())
        return throughPalette(image, meaning);
    const bool isInk = layout.photometric == PHOTOMETRIC_SEPARATED && image.channels >= 4 &&
                       (image.type == SampleType::UInt8 || image.type == SampleType::UInt16);
    const bool isRgb =
        (layout.photometric == PHOTOMETRIC_RGB || layout.photometric == PHOTOMETRIC_YCBCR) &&
        image.channels >= 3;
    if ((isInk || isRgb) && image.channels > 4) {
        progress.warn(Text::tr("%1 extra channels were left out").arg(image.channels - 4));
        const QByteArray profile = image.iccProfile;
        image = withChannels(image, {0, 1, 2, 3});
        image.iccProfile = profile;
    }
    if (isInk)
        return cmykToRgb(image, progress);
    const bool isGreyWithAlpha =
        image.channels == 2 && meaning.firstExtraSample != EXTRASAMPLE_UNSPECIFIED;
    if (!isRgb && !isGreyWithAlpha && image.channels > 1)
        image = bandsAsPages(image, progress);
    normaliseTones(image, layout, meaning);
    return image;
}

} // namespace

Image readTiff(const Input& input, Progress& progress) {
    const TiffHandle tiff(input.device(), "rm");
    if (tiff.get() == nullptr)
        throw damagedFile("TIFF", tiff.lastError());
    const TiffLayout layout(tiff);
    const TiffMeaning meaning = tiffMeaning(tiff, layout);
    const bool plain = hasPlainSamples(tiff, layout);
    const SampleType type = plain ? layout.type() : SampleType::UInt8;
    const std::vector<toff_t> pages = tiffPages(tiff, layout, input.bytes().size(), progress);
    if (const int stated = imageJPageCount(meaning.description); stated > std::ssize(pages))
        progress.warn(Text::tr("its description lists %1 pages but only %2 can be found; save it "
                               "as OME-TIFF or as separate files")
                          .arg(stated)
                          .arg(pages.size()));
    Image image = allocateImage({.width = static_cast<int>(layout.width),
                                 .height = static_cast<int>(layout.height),
                                 .channels = plain ? layout.samples : 3,
                                 .pages = static_cast<int>(pages.size()),
                                 .type = type,
                                 .pixelSize = meaning.pixelSize,
                                 .iccProfile = plain ? meaning.profile : QByteArray()});
    for (int page = 0; page < image.pages; ++page) {
        if (TIFFSetSubDirectory(tiff.get(), pages[page]) == 0 ||
            hasPlainSamples(tiff, layout) != plain)
            throw damagedFile("TIFF", tiff.lastError());
        if (plain)
            decodeTiffSamples(tiff, layout,
                              rowOf(image, static_cast<std::size_t>(page) * image.height),
                              [&](double done) { progress.report((page + done) / image.pages); });
        else
            decodeAsRgb(tiff, image, page);
    }
    return upright(plain ? interpreted(image, layout, meaning, progress) : image,
                   meaning.orientation);
}

} // namespace phasor
