#include "app/data/numbers.h"
#include "app/formats/images/pixels.h"
#include "app/formats/output.h"
#include "app/formats/rounding.h"

namespace phasor {
namespace {

/// The values that become black and white.
struct Levels {
    double black = 0;
    double white = 1;
};

/// Calls `visit` with each pixel's number, and with marks that are NaN where it has holes.
template <class Visit>
void forEachPixel(const Image& image, const Visit& visit) {
    Image withBar = image;
    withBar.barRows = 0;
    std::vector<float> marks(static_cast<std::size_t>(image.width) * image.channels);
    for (int row = 0; row < image.height * image.pages; ++row) {
        std::ranges::fill(marks, 0);
        if (image.noData)
            withBar.markHoles(row / image.height, 0, row % image.height, image.width, marks.data());
        for (std::size_t x = 0; x < static_cast<std::size_t>(image.width); ++x)
            visit(static_cast<std::size_t>(row) * image.width + x, &marks[x * image.channels]);
    }
}

Levels levelsOf(const Image& image) {
    if (image.type == SampleType::UInt8 || image.type == SampleType::UInt16)
        return {0, image.white.value_or(fullScale(image.type))};
    Levels levels{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    withSampleType(image.type, [&]<class T>(T) {
        const T* samples = image.samples<T>().data();
        forEachPixel(image, [&](std::size_t pixel, const float* marks) {
            for (int channel = 0; channel < image.colourChannels(); ++channel)
                if (const double value =
                        samples[pixel * image.channels + channel] + double{marks[channel]};
                    std::isfinite(value))
                    levels = {std::min(levels.black, value), std::max(levels.white, value)};
        });
    });
    return levels.white > levels.black ? levels : Levels{};
}

/// Holes become 0, which no other sample is if that is the no-data value.
template <class Out>
void mapLevels(const Image& image, const Levels& levels, Image& result) {
    const double full = fullScale(result.type);
    const double gain = isFloating(result.type) ? 1 : full / (levels.white - levels.black);
    const double alphaGain = full / image.white.value_or(fullScale(image.type));
    const int colours = image.colourChannels();
    const bool keepsZero = !isFloating(result.type) && result.noData;
    Out* out = result.samples<Out>().data();
    std::size_t clipped = 0;
    withSampleType(image.type, [&]<class T>(T) {
        const T* in = image.samples<T>().data();
        forEachPixel(image, [&](std::size_t /*pixel*/, const float* marks) {
            for (int channel = 0; channel < colours; ++channel) {
                const double value = (*in++ - levels.black) * gain;
                *out++ = roundedTo<Out>(keepsZero ? std::max(value, 1.0) + marks[channel] : value,
                                        clipped);
            }
            if (image.hasAlpha())
                *out++ = roundedTo<Out>(*in++ * alphaGain, clipped);
        });
    });
}

Image asUnsigned(const Image& image, SampleType type, Progress& progress) {
    if (image.type == type && !image.white)
        return image;
    ImageInfo info = image;
    info.type = type;
    info.white.reset();
    info.noData = image.noData ? std::optional(0.0) : std::nullopt;
    Image result = allocateImage(info);
    const Levels levels = levelsOf(image);
    (type == SampleType::UInt16 ? mapLevels<std::uint16_t> : mapLevels<std::uint8_t>)(image, levels,
                                                                                      result);
    progress.warn("the %1 samples from %2 to %3 were scaled to 0 to %4; TIFF and .npy keep the "
                  "values, at the source's depth or as floats",
                  numpyName(image.type), roundedNumber(levels.black, 6),
                  roundedNumber(levels.white, 6), roundedNumber(fullScale(type), 6));
    return result;
}

/// Returns whether any pixel was less than opaque.
template <class T>
bool blendOntoWhite(const Image& image, Image& opaque) {
    constexpr std::uint32_t full = std::numeric_limits<T>::max();
    const int colours = image.colourChannels();
    const T* in = image.samples<T>().data();
    T* out = opaque.samples<T>().data();
    bool changed = false;
    for (std::size_t pixel = 0; pixel < image.pixelsPerPage(); ++pixel, in += image.channels) {
        const std::uint32_t alpha = in[colours];
        changed |= alpha != full;
        for (int channel = 0; channel < colours; ++channel)
            *out++ = static_cast<T>(full - ((full - in[channel]) * alpha + full / 2) / full);
    }
    return changed;
}

Image withoutAlpha(const Image& image, const QString& format, Progress& progress) {
    ImageInfo info = image;
    info.channels = image.colourChannels();
    Image opaque(info);
    if (image.type == SampleType::UInt16 ? blendOntoWhite<std::uint16_t>(image, opaque)
                                         : blendOntoWhite<std::uint8_t>(image, opaque))
        progress.warn(
            "%1 cannot hold transparency, so the image was laid on white; PNG and TIFF can",
            format);
    return opaque;
}

} // namespace

Image pageAsUnsigned(const Image& image, int page, SampleType type, Progress& progress) {
    return asUnsigned(image.part(image.rectangle(), page), type, progress);
}

Image withDepth(const Image& image, int bits, Progress& progress) {
    if (bits == 0 || (bits == WriteOptions::floatDepth
                          ? isFloating(image.type)
                          : bytesPerSample(image.type) == static_cast<std::size_t>(bits / 8)))
        return image;
    if (bits != WriteOptions::floatDepth)
        return asUnsigned(image, bits == 8 ? SampleType::UInt8 : SampleType::UInt16, progress);
    ImageInfo info = image;
    info.type = outgrowsFloats(image.type) ? SampleType::Float64 : SampleType::Float32;
    info.white.reset();
    Image result = allocateImage(info);
    (outgrowsFloats(image.type) ? mapLevels<double> : mapLevels<float>)(image, {}, result);
    return result;
}

void warnOfBands(const Image& image, const QString& format, Progress& progress) {
    if (image.bands && image.bands->areInks)
        progress.warn("%1 cannot hold CMYK, so it was converted to RGB; TIFF and JPEG can", format);
    else if (image.bands)
        progress.warn("%1 cannot hold the bands beyond red, green and blue; TIFF can", format);
}

Image fitted(const Image& image, const ImageCapabilities& capabilities, Progress& progress) {
    const QString& format = capabilities.format;
    if (std::max(image.width, image.height) > capabilities.longestSide)
        throw Error("%1 cannot hold a side of more than %2 pixels; write TIFF or PNG", format,
                    capabilities.longestSide);
    if (image.pages > 1)
        progress.warn(
            "%1 holds one page, so only the first of %2 was written; TIFF and .npy hold them all",
            format, image.pages);
    if (image.pixelSize && !capabilities.pixelSize)
        progress.warn("%1 cannot hold the pixel size; TIFF can", format);
    if (!image.iccProfile.isEmpty() && !capabilities.profile)
        progress.warn("%1 cannot hold the colour profile; PNG and TIFF can", format);

    if (image.noData)
        progress.warn("%1 cannot hold a no-data value; TIFF can", format);
    warnOfBands(image, format, progress);
    const bool deep = capabilities.sixteenBits && image.type != SampleType::UInt8;
    Image page = image.part(image.rectangle(), 0);
    if (capabilities.white)
        page.white.reset();
    page = pageAsUnsigned(page, 0, deep ? SampleType::UInt16 : SampleType::UInt8, progress);
    return page.hasAlpha() && !capabilities.alpha ? withoutAlpha(page, format, progress) : page;
}

} // namespace phasor
