#include "app/data/numbers.h"
#include "app/io/images/pixels.h"
#include "app/io/rounding.h"

namespace phasor {
namespace {

/// The values that become black and white.
struct Levels {
    double black = 0;
    double white = 1;
};

double fullScale(SampleType type) {
    return withSampleType(type, []<class T>(T) -> double {
        return std::is_floating_point_v<T> ? 1 : std::numeric_limits<T>::max();
    });
}

Levels levelsOf(const Image& image, int page) {
    if (image.type == SampleType::UInt8 || image.type == SampleType::UInt16)
        return {0, fullScale(image.type)};
    Levels levels{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    withSampleType(image.type, [&]<class T>(T) {
        const std::span<const T> samples = image.samples<T>(page);
        for (std::size_t pixel = 0; pixel < samples.size(); pixel += image.channels)
            for (int channel = 0; channel < image.colourChannels(); ++channel)
                if (const double value = samples[pixel + channel]; std::isfinite(value))
                    levels = {std::min(levels.black, value), std::max(levels.white, value)};
    });
    return levels.white > levels.black ? levels : Levels{};
}

template <class Out>
void mapLevels(const Image& image, int page, const Levels& levels, Image& result) {
    constexpr double full = std::numeric_limits<Out>::max();
    const double gain = full / (levels.white - levels.black);
    const double alphaGain = full / fullScale(image.type);
    const int colours = image.colourChannels();
    Out* out = result.samples<Out>().data();
    std::size_t clipped = 0;
    withSampleType(image.type, [&]<class T>(T) {
        const std::span<const T> in = image.samples<T>(page);
        for (std::size_t pixel = 0; pixel < in.size(); pixel += image.channels) {
            for (int channel = 0; channel < colours; ++channel)
                *out++ = roundedTo<Out>((in[pixel + channel] - levels.black) * gain, clipped);
            if (image.hasAlpha())
                *out++ = roundedTo<Out>(in[pixel + colours] * alphaGain, clipped);
        }
    });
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
        progress.warn(Text::tr("%1 cannot hold transparency, so the image was laid on white; PNG "
                               "and TIFF can")
                          .arg(format));
    return opaque;
}

} // namespace

Image pageAsUnsigned(const Image& image, int page, SampleType type, Progress& progress) {
    if (image.type == type && image.pages == 1)
        return image;
    ImageInfo info = image;
    info.type = type;
    info.pages = 1;
    Image result(info);
    const Levels levels = levelsOf(image, page);
    if (type == SampleType::UInt16)
        mapLevels<std::uint16_t>(image, page, levels, result);
    else
        mapLevels<std::uint8_t>(image, page, levels, result);
    if (image.type != type)
        progress.warn(Text::tr("the format cannot hold %1 samples, so %2 to %3 was scaled to 0 to "
                               "%4; TIFF and .npy keep the values")
                          .arg(numpyName(image.type), roundedNumber(levels.black, 6),
                               roundedNumber(levels.white, 6), roundedNumber(fullScale(type), 6)));
    return result;
}

Image fitted(const Image& image, const ImageCapabilities& capabilities, Progress& progress) {
    const QString& format = capabilities.format;
    if (std::max(image.width, image.height) > capabilities.longestSide)
        throw Error(Text::tr("%1 cannot hold a side of more than %2 pixels; write TIFF or PNG")
                        .arg(format)
                        .arg(capabilities.longestSide));
    if (image.pages > 1)
        progress.warn(Text::tr("%1 holds one page, so only the first of %2 was written; TIFF and "
                               ".npy hold them all")
                          .arg(format)
                          .arg(image.pages));
    if (image.pixelSize && !capabilities.pixelSize)
        progress.warn(Text::tr("%1 cannot hold the pixel size; TIFF can").arg(format));
    if (!image.iccProfile.isEmpty() && !capabilities.profile)
        progress.warn(Text::tr("%1 cannot hold the colour profile; PNG and TIFF can").arg(format));

    const bool deep = capabilities.sixteenBits && image.type != SampleType::UInt8;
    Image page = pageAsUnsigned(image, 0, deep ? SampleType::UInt16 : SampleType::UInt8, progress);
    return page.hasAlpha() && !capabilities.alpha ? withoutAlpha(page, format, progress) : page;
}

} // namespace phasor
