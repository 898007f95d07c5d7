#include "app/formats/images/pixels.h"

#include "app/data/limits.h"
#include "gpu/platform/memory.h"

#include <lcms2.h>

#include <cstring>

namespace phasor {
namespace {

bool convertThroughProfile(const Image& inks, Image& rgb) {
    using Handle = std::unique_ptr<void, void (*)(void*)>;
    const auto close = [](void* profile) { cmsCloseProfile(profile); };
    const Handle from(cmsOpenProfileFromMem(inks.iccProfile.constData(), inks.iccProfile.size()),
                      close);
    if (!from || cmsGetColorSpace(from.get()) != cmsSigCmykData)
        return false;
    const Handle to(cmsCreate_sRGBProfile(), close);
    const bool deep = inks.type == SampleType::UInt16;
    const Handle transform(cmsCreateTransform(from.get(), deep ? TYPE_CMYK_16 : TYPE_CMYK_8,
                                              to.get(), deep ? TYPE_RGB_16 : TYPE_RGB_8,
                                              INTENT_RELATIVE_COLORIMETRIC,
                                              cmsFLAGS_BLACKPOINTCOMPENSATION),
                           cmsDeleteTransform);
    if (!transform)
        return false;
    for (int row = 0; row < inks.height * inks.pages; ++row)
        cmsDoTransform(transform.get(), rowOf(inks, row), rowOf(rgb, row), inks.width);
    return true;
}

template <class T>
void subtractInks(const Image& inks, Image& rgb) {
    constexpr std::uint32_t full = std::numeric_limits<T>::max();
    const T* in = inks.samples<T>().data();
    T* out = rgb.samples<T>().data();
    for (std::size_t pixel = 0; pixel < inks.pixelsPerPage() * inks.pages; ++pixel, in += 4)
        for (int channel = 0; channel < 3; ++channel)
            *out++ = static_cast<T>(((full - in[channel]) * (full - in[3]) + full / 2) / full);
}

} // namespace

Image allocateImage(const ImageInfo& info) {
    if (info.width <= 0 || info.height <= 0 || info.pages <= 0)
        throw Error("the image has no pixels");
    const double pixels = static_cast<double>(info.pixelsPerPage()) * info.pages;
    checkPixelCount(pixels);
    checkFreeMemory(pixels * info.channels * static_cast<double>(bytesPerSample(info.type)));
    Image image(info);
    gpu::platform::preferHugePages(image.bytes().data(), image.bytes().size());
    return image;
}

Image upright(const Image& stored, int orientation) {
    if (orientation < 2 || orientation > 8)
        return stored;
    const bool transposed = orientation >= 5;
    const bool fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool fromBottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    ImageInfo info = stored;
    if (transposed) {
        std::swap(info.width, info.height);
        if (info.pixelSize)
            std::swap(info.pixelSize->x, info.pixelSize->y);
    }
    Image shown = allocateImage(info);
    const std::size_t pixelBytes = bytesPerSample(info.type) * info.channels;
    for (int row = 0; row < info.height * info.pages; ++row) {
        const int y = row % info.height;
        const int firstRow = row / info.height * stored.height;
        unsigned char* out = rowOf(shown, row);
        for (int x = 0; x < info.width; ++x, out += pixelBytes) {
            const int across = transposed ? y : x;
            const int down = transposed ? x : y;
            const unsigned char* in =
                rowOf(stored, firstRow + (fromBottom ? stored.height - 1 - down : down));
            std::memcpy(out, in + (fromRight ? stored.width - 1 - across : across) * pixelBytes,
                        pixelBytes);
        }
    }
    return shown;
}

Image showing(Bands bands) {
    const Image& samples = bands.samples;
    std::vector<int> shown{0, 1, 2};
    if (bands.alpha >= 0)
        shown.push_back(bands.alpha);
    Image image = withChannels(samples, shown);
    image.iccProfile = bands.areInks ? QByteArray() : samples.iccProfile;
    if (bands.areInks) {
        Image inks = withChannels(samples, {0, 1, 2, 3});
        inks.iccProfile = samples.iccProfile;
        Image rgb = withChannels(image, {0, 1, 2});
        if (inks.iccProfile.isEmpty() || !convertThroughProfile(inks, rgb))
            (inks.type == SampleType::UInt16 ? subtractInks<std::uint16_t>
                                             : subtractInks<std::uint8_t>)(inks, rgb);
        putChannels(rgb, {0, 1, 2}, image);
    }
    image.bands = std::make_shared<const Bands>(std::move(bands));
    return image;
}

void putChannels(const Image& from, const std::vector<int>& channels, Image& to) {
    withSampleType(to.type, [&]<class T>(T) {
        const T* in = from.samples<T>().data();
        T* out = to.samples<T>().data();
        for (std::size_t pixel = 0; pixel < to.pixelsPerPage() * to.pages; ++pixel)
            for (const int channel : channels)
                out[pixel * to.channels + channel] = *in++;
    });
}

Image withChannels(const Image& image, const std::vector<int>& channels) {
    ImageInfo info = image;
    info.channels = static_cast<int>(channels.size());
    if (info.colourChannels() != image.colourChannels())
        info.iccProfile.clear();
    Image result = allocateImage(info);
    withSampleType(image.type, [&]<class T>(T) {
        const T* in = image.samples<T>().data();
        T* out = result.samples<T>().data();
        for (std::size_t pixel = 0; pixel < image.pixelsPerPage() * image.pages; ++pixel)
            for (const int channel : channels)
                *out++ = in[pixel * image.channels + channel];
    });
    return result;
}

} // namespace phasor
