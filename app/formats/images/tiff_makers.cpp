#include "app/formats/images/tiff_makers.h"

#include "app/data/error.h"
#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/images/calibration.h"

#include <QRegularExpression>

#include <tiff.h>

namespace phasor {
namespace {

constexpr std::uint16_t feiTag = 34682;
constexpr std::uint16_t olderFeiTag = 34680;
constexpr std::uint16_t zeissTag = 34118;
constexpr std::uint16_t tescanTag = 50431;

/// The lines of "name = value" that a maker's tag holds.
struct MakersLines {
    MakersLines(const TiffDirectory& tags, std::uint16_t tag)
        : text(QString::fromLatin1(entryIn(tags, tag).values.left(1 << 20))) {}

    QRegularExpressionMatch find(const QString& name) const {
        return QRegularExpression(R"((?:^|[\r\n\0]))" + name + R"( ?= *([-+\d.eE]+) *([^\s]*))")
            .match(text);
    }
    double number(const QString& name) const {
        return parseNumber(find(name).captured(1)).value_or(0);
    }
    double metres(const QString& name) const {
        return number(name) * sizeIn("m", find(name).captured(2));
    }

    QString text;
};

/// A bar that is drawn over the picture starts with a line of one colour, in its last fifth.
int barByItsEdge(const Image& image) {
    const auto isLine = [&](int y) {
        int same = 0;
        for (int x = 0; x < image.width; ++x)
            same += image.value(x, y) == image.value(image.width / 2, y) ? 1 : 0;
        return same > 0.9 * image.width;
    };
    for (int y = image.height * 4 / 5; y > 0 && y < image.height - 8; ++y)
        if (isLine(y) && !isLine(y - 1))
            return image.height - y;
    return 0;
}

std::optional<PixelSize> geoPixelSize(const TiffDirectory& tags) {
    constexpr std::uint16_t scaleTag = 33550;
    constexpr std::uint16_t keysTag = 34735;
    std::vector<double> scale = entryIn(tags, scaleTag).numbers();
    if (const std::vector<double> matrix = entryIn(tags, TIFFTAG_MODELTRANSFORMATIONTAG).numbers();
        scale.size() < 2 && matrix.size() == 16)
        scale = {std::hypot(matrix[0], matrix[4]), std::hypot(matrix[1], matrix[5])};
    // After a heading, each key has four numbers: its own, where its value is, a count and the
    // value.
    std::map<double, double> keys;
    const std::vector<double> list = entryIn(tags, keysTag).numbers();
    for (std::size_t i = 4; i + 4 <= list.size(); i += 4)
        keys[list[i]] = list[i + 3];
    constexpr double modelKey = 1024;
    constexpr double projectionKey = 3072;
    constexpr double lengthKey = 3076;
    static const std::map<double, double> metres{
        {0, 1}, {9001, 1}, {9002, 0.3048}, {9003, 1200.0 / 3937}, {9036, 1000}};
    if (scale.size() < 2 || !pixelSizeInMetres(std::abs(scale[0]), std::abs(scale[1])))
        return std::nullopt;
    if (keys[modelKey] == 2)
        return PixelSize{std::abs(scale[0]), std::abs(scale[1]), 0, "°"};
    if ((keys[modelKey] == 0 && keys[projectionKey] == 0 && keys[lengthKey] == 0) ||
        !metres.contains(keys[lengthKey]))
        return std::nullopt;
    return PixelSize{std::abs(scale[0]) * metres.at(keys[lengthKey]),
                     std::abs(scale[1]) * metres.at(keys[lengthKey]), 0, "m"};
}

std::optional<PixelSize> gatanPixelSize(const TiffDirectory& tags) {
    const QString unit = QString::fromLatin1(entryIn(tags, 65003).text());
    const double x = toDigits(numberIn(tags, 65009), 7);
    const double y = toDigits(numberIn(tags, 65010), 7);
    return !unit.isEmpty() && pixelSizeInMetres(x, y)
               ? std::optional(PixelSize{x, y, 0, knownUnit(unit) ? unitSymbol(unit) : unit})
               : std::nullopt;
}

} // namespace

void readMakersTags(const TiffDirectory& tags, bool statesScale, Image& image, Progress& progress) {
    std::optional<PixelSize> size = geoPixelSize(tags);
    double bar = 0;
    if (tags.contains(feiTag) || tags.contains(olderFeiTag)) {
        const MakersLines fei(tags, tags.contains(feiTag) ? feiTag : olderFeiTag);
        size = pixelSizeInMetres(fei.number("PixelWidth"), fei.number("PixelHeight"));
        bar =
            fei.number("ResolutionX") == image.width ? image.height - fei.number("ResolutionY") : 0;
    } else if (tags.contains(zeissTag)) {
        // The plain "Pixel Size" is that of a picture 1024 wide.
        const MakersLines zeiss(tags, zeissTag);
        const double stored =
            zeiss.number("Store resolution") > 0 ? zeiss.number("Store resolution") : image.width;
        const double step = zeiss.metres("Image Pixel Size") > 0
                                ? zeiss.metres("Image Pixel Size")
                                : zeiss.metres("Pixel Size") * 1024 / stored;
        size = pixelSizeInMetres(step, step);
        bar = barByItsEdge(image);
    } else if (tags.contains(tescanTag)) {
        const MakersLines tescan(tags, tescanTag);
        size = pixelSizeInMetres(tescan.number("PixelSizeX"), tescan.number("PixelSizeY"));
        bar = tescan.number("ImageStripSize") > 0
                  ? std::min<double>(tescan.number("ImageStripSize"),
                                     barByItsEdge(image) > 0 ? INFINITY : 0)
                  : 0;
    } else if (!size) {
        size = gatanPixelSize(tags);
    }
    if (size && !statesScale)
        image.pixelSize = size;
    if (bar > 0 && 3 * bar < image.height) {
        image.barRows = static_cast<int>(bar);
        progress.warn("the last %1 rows are the microscope's data bar, which is neither measured "
                      "nor filtered",
                      image.barRows);
    }
}

} // namespace phasor
