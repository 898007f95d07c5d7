#include "app/formats/images/calibration.h"

#include <exiv2/error.hpp>
#include <exiv2/exif.hpp>

namespace phasor {

Exif parseExif(std::string_view block) try {
    if (block.starts_with(std::string_view("Exif\0\0", 6)))
        block.remove_prefix(6);
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    Exiv2::ExifData tags;
    Exiv2::ExifParser::decode(tags, reinterpret_cast<const Exiv2::byte*>(block.data()),
                              block.size());
    const auto number = [&](const char* key) {
        const auto tag = tags.findKey(Exiv2::ExifKey(key));
        const Exiv2::Rational ratio =
            tag != tags.end() && tag->count() > 0 ? tag->toRational() : Exiv2::Rational(0, 1);
        return ratio.second > 0 ? 1.0 * ratio.first / ratio.second : 0;
    };
    const double x = number("Exif.Image.XResolution");
    const double y = number("Exif.Image.YResolution");
    const double unit = number("Exif.Image.ResolutionUnit");
    return {std::max(1, static_cast<int>(number("Exif.Image.Orientation"))),
            unit == 3   ? pixelSizeFromDotsPerMetre(100 * x, 100 * y)
            : unit == 1 ? std::nullopt
                        : pixelSizeFromDpi(x, y),
            tags.findKey(Exiv2::ExifKey("Exif.Photo.ExposureTime")) != tags.end()};
} catch (const std::exception&) {
    return {}; // The picture itself may be whole.
}

} // namespace phasor
