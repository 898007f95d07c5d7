#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/pixels.h"
#include "app/formats/images/stack_description.h"
#include "app/formats/images/tiff.h"
#include "app/formats/images/tiff_makers.h"
#include "app/formats/images/tiff_meaning.h"

#include <lcms2.h>

namespace phasor {
namespace {

std::optional<PixelSize> tiffPixelSize(const TiffHandle& tiff) {
    const double x = tiff.field<float>(TIFFTAG_XRESOLUTION);
    const double y = tiff.field<float>(TIFFTAG_YRESOLUTION, static_cast<float>(x));
    const auto unit = tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    if (unit == RESUNIT_CENTIMETER)
        return pixelSizeFromDotsPerMetre(100 * x, 100 * y);
    return unit == RESUNIT_INCH ? pixelSizeFromDpi(x, y) : std::nullopt;
}

bool isLab(const TiffLayout& layout) {
    return (layout.photometric == PHOTOMETRIC_CIELAB || layout.photometric == PHOTOMETRIC_ICCLAB) &&
           layout.samples == 3 && (layout.bits == 8 || layout.bits == 16) &&
           layout.format == SAMPLEFORMAT_UINT;
}

/// In place, as sRGB of the same depth. TIFF's own Lab has signed colours, and ICC's has an offset.
void labToRgb(Image& image, bool isSigned) {
    const bool deep = image.type == SampleType::UInt16;
    for (std::size_t i = 0; isSigned && i < image.pixelsPerPage() * image.pages * 3; ++i)
        if (i % 3 != 0)
            image.bytes()[deep ? 2 * i + 1 : i] ^= std::byte{0x80};
    cmsHPROFILE lab = cmsCreateLab4Profile(nullptr);
    cmsHPROFILE rgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform = cmsCreateTransform(lab, deep ? TYPE_Lab_DBL : TYPE_Lab_8, rgb,
                                                 deep ? TYPE_RGB_16 : TYPE_RGB_8,
                                                 INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
    std::vector<double> exact(deep ? 3 * image.width : 0);
    for (int row = 0; row < image.height * image.pages; ++row) {
        const auto* samples = reinterpret_cast<const std::uint16_t*>(rowOf(image, row));
        for (std::size_t i = 0; i < exact.size(); ++i)
            exact[i] = i % 3 == 0 ? samples[i] / 655.35 : samples[i] / 256.0 - 128;
        cmsDoTransform(transform, deep ? static_cast<const void*>(exact.data()) : samples,
                       rowOf(image, row), image.width);
    }
    cmsDeleteTransform(transform);
    cmsCloseProfile(lab);
    cmsCloseProfile(rgb);
    image.iccProfile.clear();
}

/// Whether the samples are grey levels, palette indices, RGB, Lab or inks, once decoded.
bool hasPlainSamples(const TiffHandle& tiff, const TiffLayout& layout) {
    if (layout.photometric == PHOTOMETRIC_YCBCR)
        return tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
               tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG &&
               TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB) != 0;
    return isLab(layout) || layout.photometric <= PHOTOMETRIC_SEPARATED ||
           layout.photometric == PHOTOMETRIC_CFA;
}

/// Lets libtiff convert YCbCr and the like.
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
    const bool grey = std::ranges::all_of(palette, [](const auto& colour) {
        return colour[0] == colour[1] && colour[1] == colour[2];
    });
    // Some programs store 8-bit entries where the format asks for 16.
    const bool narrow = std::ranges::all_of(
        palette, [](const auto& colour) { return (colour[0] | colour[1] | colour[2]) < 256; });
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

/// Bands that are not colours, as in a multispectral image, become pages.
Image bandsAsPages(const Image& bands) {
    checkPixelCount(static_cast<double>(bands.pixelsPerPage()) * bands.pages * bands.channels);
    ImageInfo info = bands;
    if (info.pages > 1 && info.axes.empty())
        info.axes = {{'Z', info.pages}};
    for (StackAxis& axis : info.axes)
        axis.name = axis.name == 'C' ? 'S' : axis.name;
    info.axes.push_back({'C', bands.channels});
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
    return image;
}

Image interpreted(Image image, const TiffLayout& layout, const TiffMeaning& meaning) {
    if (!meaning.palette.empty())
        return throughPalette(image, meaning);
    if (isLab(layout)) {
        labToRgb(image, layout.photometric == PHOTOMETRIC_CIELAB);
        return image;
    }
    normaliseTones(image, layout, meaning);
    const int colours = image.channels - (meaning.alpha >= 0 ? 1 : 0);
    const bool isInk = layout.photometric == PHOTOMETRIC_SEPARATED && colours >= 4 &&
                       (image.type == SampleType::UInt8 || image.type == SampleType::UInt16);
    const bool isRgb =
        (layout.photometric == PHOTOMETRIC_RGB || layout.photometric == PHOTOMETRIC_YCBCR) &&
        colours >= 3;
    if (isInk || (isRgb && colours > 3))
        return showing({image, isInk, meaning.alpha});
    return isRgb || colours == 1 ? image : bandsAsPages(image);
}

/// GDAL's, which stands in the file as text.
std::optional<double> noDataOf(const TiffDirectory& first) {
    return parseNumber(QString::fromLatin1(entryIn(first, noDataTag).text()).trimmed());
}

/// With the current directory as its alpha.
Image withMask(const Image& image, const TiffHandle& tiff, std::size_t fileSize) {
    const TiffLayout layout(tiff);
    checkTiffExtent(tiff, layout, fileSize);
    std::vector<unsigned char> mask(image.pixelsPerPage());
    decodeTiffSamples(tiff, layout, mask.data(), [](double) {});
    Image masked =
        withChannels(image, image.channels == 1 ? std::vector{0, 0} : std::vector{0, 1, 2, 0});
    withSampleType(image.type, [&]<class T>(T) {
        const auto opaque = static_cast<T>(image.white.value_or(fullScale(image.type)));
        for (std::size_t i = 0; i < mask.size(); ++i)
            masked.samples<T>()[(i + 1) * masked.channels - 1] = mask[i] != 0 ? opaque : 0;
    });
    return masked;
}

Data readTiff(const Input& input, const ReadOptions& options, Progress& progress) {
    const TiffHandle tiff(input.device(), "rm");
    if (tiff.get() == nullptr)
        throw damagedFile("TIFF", tiff.lastError());
    const TiffTags tags(input.bytes());
    const std::vector<toff_t> pages = tiffPages(tiff, tags, options, progress);
    const TiffLayout layout(tiff);
    const TiffMeaning meaning(tiff, layout);
    const std::optional<PixelSize> byResolution = tiffPixelSize(tiff);
    const bool plain = hasPlainSamples(tiff, layout);
    const SampleType type = plain ? layout.type() : SampleType::UInt8;
    const TiffDirectory first = tags.at(pages[0]);
    const StackDescription stack =
        readStackDescription(first, tags.style.order, static_cast<int>(pages.size()), progress);
    Image image =
        allocateImage({.width = static_cast<int>(layout.width),
                       .height = static_cast<int>(layout.height),
                       .channels = plain ? layout.samples : 3,
                       .pages = static_cast<int>(pages.size()),
                       .type = type,
                       .pixelSize = stack.statesScale ? stack.pixelSize : byResolution,
                       .iccProfile = plain ? meaning.profile : QByteArray(),
                       .axes = stack.axes,
                       .noData = meaning.palette.empty() && !meaning.isInverted ? noDataOf(first)
                                                                                : std::nullopt});
    for (int page = 0; page < image.pages; ++page) {
        if (TIFFSetSubDirectory(tiff.get(), pages[page]) == 0 ||
            hasPlainSamples(tiff, layout) != plain)
            throw damagedFile("TIFF", tiff.lastError());
        if (plain)
            decodeTiffSamples(
                tiff, layout, rowOf(image, static_cast<std::size_t>(page) * image.height),
                [&](double done) { progress.report((page + done) / image.pages); },
                image.noData.value_or(0));
        else
            decodeAsRgb(tiff, image, page);
    }
    image = upright(image, meaning.orientation);
    image = plain ? interpreted(image, layout, meaning) : image;
    readMakersTags(first, stack.statesScale, image, progress);
    image.valueUnit = stack.valueUnit;
    const std::uint64_t mask = meaning.orientation == ORIENTATION_TOPLEFT
                                   ? maskPlace(tags, layout, meaning, pages.size())
                                   : 0;
    return mask != 0 && TIFFSetSubDirectory(tiff.get(), mask) != 0
               ? withMask(image, tiff, input.bytes().size())
               : image;
}

} // namespace

extern const Format tiffFormat{
    PHASOR_LABEL("TIFF image"),
    "tif tiff",
    ForImages,
    bySignature<[](const Input& in) {
        return in.has("II*\0") || in.has("MM\0*") || in.has("II+\0") || in.has("MM\0+");
    }>,
    readTiff,
    writing<Image, writeTiff>,
    "",
    ChoosesDepth | HoldsFloats | ChoosesCompression | HoldsExif | HoldsIptc,
    describing<describeTiff>};

} // namespace phasor
