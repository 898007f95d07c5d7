#include "app/io/bytes.h"
#include "app/io/images/calibration.h"

namespace phasor {
namespace {

enum ExifTag : quint16 {
    Orientation = 0x112,
    XResolution = 0x11a,
    YResolution = 0x11b,
    ResolutionUnit = 0x128,
    ExposureTime = 0x829a,
    PhotoDirectory = 0x8769,
};

/// Reads past the end give zero, which no tag of interest takes for a value.
class ExifBlock {
public:
    explicit ExifBlock(std::string_view bytes)
        : m_bytes(bytes),
          m_order(bytes.starts_with("MM") ? std::endian::big : std::endian::little) {}

    template <class T>
    T at(std::size_t offset) const {
        return offset != 0 && offset + sizeof(T) <= m_bytes.size()
                   ? loadAs<T>(m_bytes.data() + offset, m_order)
                   : T{};
    }

    /// Where the tag's value field is, or zero.
    std::size_t find(std::size_t directory, ExifTag tag) const {
        for (std::size_t entry = 0; entry < at<quint16>(directory); ++entry)
            if (const std::size_t offset = directory + 2 + 12 * entry; at<quint16>(offset) == tag)
                return offset + 8;
        return 0;
    }

    double rational(std::size_t directory, ExifTag tag) const {
        const std::size_t offset = at<quint32>(find(directory, tag));
        const double denominator = at<quint32>(offset + 4);
        return denominator > 0 ? at<quint32>(offset) / denominator : 0;
    }

private:
    std::string_view m_bytes;
    std::endian m_order;
};

} // namespace

Exif parseExif(std::string_view block) {
    if (block.starts_with(std::string_view("Exif\0\0", 6)))
        block.remove_prefix(6);
    const ExifBlock exif(block);
    const std::size_t main = exif.at<quint32>(4);
    const double x = exif.rational(main, XResolution);
    const double y = exif.rational(main, YResolution);
    const int unit = exif.at<quint16>(exif.find(main, ResolutionUnit));

    Exif result;
    result.orientation = std::max<int>(1, exif.at<quint16>(exif.find(main, Orientation)));
    result.fromCamera =
        exif.find(exif.at<quint32>(exif.find(main, PhotoDirectory)), ExposureTime) != 0;
    if (unit == 3)
        result.pixelSize = pixelSizeFromDotsPerMetre(100 * x, 100 * y);
    else if (unit != 1)
        result.pixelSize = pixelSizeFromDpi(x, y);
    return result;
}

} // namespace phasor
