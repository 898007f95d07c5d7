#include "app/pipeline/view/screen_colours.h"

#include "app/report/colour_map.h"
#include "gpu/parallel.h"

#include <lcms2.h>

namespace phasor::live {

ScreenColours::ScreenColours(const QByteArray& iccProfile) {
    if (iccProfile.isEmpty())
        return;
    using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
    const Profile own(cmsOpenProfileFromMem(iccProfile.constData(), iccProfile.size()),
                      cmsCloseProfile);
    const Profile screen(cmsCreate_sRGBProfile(), cmsCloseProfile);
    const bool isGrey = own && cmsGetColorSpace(own.get()) == cmsSigGrayData;
    // A grey level is read from the red byte of a pixel.
    const auto from =
        isGrey ? COLORSPACE_SH(PT_GRAY) | EXTRA_SH(3) | CHANNELS_SH(1) | BYTES_SH(1) : TYPE_RGBA_8;
    void* made = own ? cmsCreateTransform(own.get(), from, screen.get(), TYPE_RGBA_8,
                                          INTENT_RELATIVE_COLORIMETRIC,
                                          cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOCACHE)
                     : nullptr;
    if (made == nullptr)
        return;
    m_transform.reset(made, cmsDeleteTransform);

    constexpr std::array<uchar, 16> probes{40,  40, 40, 0, 128, 128, 128, 0,
                                           200, 90, 60, 0, 70,  180, 130, 0};
    auto shown = probes;
    cmsDoTransform(made, shown.data(), shown.data(), isGrey ? 2 : 4);
    if (std::ranges::equal(probes, shown, [](int a, int b) { return std::abs(a - b) <= 1; }))
        m_transform.reset();
}

void ScreenColours::apply(gpu::Buffer& pixels, std::size_t count, const QString& mapName) const {
    if (mapName.isEmpty() && !m_transform)
        return;
    std::vector<std::array<uchar, 4>> colours(count);
    pixels.read(colours);
    const ColourMap& map = colourMap(mapName);
    gpu::parallelFor(count, 1 << 15, [&](std::size_t begin, std::size_t end) {
        if (mapName.isEmpty()) {
            cmsDoTransform(m_transform.get(), &colours[begin], &colours[begin], end - begin);
            return;
        }
        for (auto& colour : std::span(colours).subspan(begin, end - begin)) {
            const QRgb mapped = map.colours[colour[0]];
            colour = {static_cast<uchar>(qRed(mapped)), static_cast<uchar>(qGreen(mapped)),
                      static_cast<uchar>(qBlue(mapped)), colour[3]};
        }
    });
    pixels.write(colours);
}

} // namespace phasor::live
