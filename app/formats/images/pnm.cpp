#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/bytes.h"
#include "app/formats/format.h"
#include "app/formats/images/pixels.h"
#include "app/formats/text/encoding.h"

#include <QRegularExpression>

#include <charconv>

namespace phasor {
namespace {

constexpr std::string_view pnmBlanks = " \t\r\n\v\f";

/// The next word, at most `longest` characters of it, past blanks and comments.
std::string_view pnmWord(std::string_view& rest, std::size_t longest = 40) {
    while (!rest.empty() && (rest[0] == '#' || pnmBlanks.find(rest[0]) != std::string_view::npos))
        rest.remove_prefix(rest[0] == '#' ? std::min(rest.find_first_of("\r\n"), rest.size()) : 1);
    const std::string_view word =
        rest.substr(0, std::min(longest, rest.substr(0, longest).find_first_of(" \t\r\n\v\f#")));
    if (word.empty())
        throw damagedFile("PNM", Text::tr("it ends early"));
    rest.remove_prefix(word.size());
    return word;
}

int pnmNumber(std::string_view& rest, int highest, std::size_t longest = 40) {
    const std::string_view word = pnmWord(rest, longest);
    int value = -1;
    const auto parsed = std::from_chars(word.data(), word.data() + word.size(), value);
    if (parsed.ptr != word.data() + word.size() || value < 0 || value > highest)
        throw damagedFile("PNM",
                          Text::tr("'%1' is not a number from 0 to %2", toQString(word), highest));
    return value;
}

/// In a bitmap, 1 is black.
void readPnmBits(std::string_view rest, bool isText, Image& image) {
    const std::size_t stride = (static_cast<std::size_t>(image.width) + 7) / 8;
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x) {
            const int bit =
                isText ? pnmNumber(rest, 1, 1)
                       : static_cast<unsigned char>(rest[y * stride + x / 8]) >> (7 - x % 8) & 1;
            rowOf(image, y)[x] = bit != 0 ? 0 : 255;
        }
}

template <class T>
void readPnmSamples(std::string_view rest, bool isText, std::endian order, Image& image) {
    const std::span<T> samples = image.samples<T>();
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = isText ? static_cast<T>(pnmNumber(rest, sizeof(T) == 1 ? 255 : 65535))
                            : loadAs<T>(rest.data() + i * sizeof(T), order);
}

/// Samples over `white` are clipped.
template <class T>
void writePnmRows(const Image& page, bool isText, std::optional<double> white, AtomicFile& file,
                  const Progress& progress) {
    constexpr bool isFloat = std::is_floating_point_v<T>; // little-endian, and the bottom row first
    std::string row;
    for (int y = 0; y < page.height; ++y) {
        progress.report(static_cast<double>(y) / page.height);
        const auto* in = reinterpret_cast<const T*>(rowOf(page, isFloat ? page.height - 1 - y : y));
        row.assign(isText ? 0 : bytesPerRow(page), 0);
        for (std::size_t i = 0, count = bytesPerRow(page) / sizeof(T); i < count; ++i) {
            const T sample = white ? std::min(in[i], static_cast<T>(*white)) : in[i];
            if (isText)
                row += std::to_string(sample) + (i % 10 == 9 || i + 1 == count ? '\n' : ' ');
            else
                storeAs(sample, &row[i * sizeof(T)],
                        isFloat ? std::endian::little : std::endian::big);
        }
        file.write(row);
    }
}

/// The comments of the header.
Metadata describePnm(const Input& input) {
    std::string_view rest = input.bytes();
    const char variant = pnmWord(rest, 2).back();
    for (int word = variant == '1' || variant == '4' ? 1 : 0; word < 3; ++word)
        pnmWord(rest);
    Metadata metadata;
    static const QRegularExpression comment("# ?([^\r\n]*)");
    for (const auto& match : comment.globalMatch(
             decodeText(input.bytes().substr(0, input.bytes().size() - rest.size()))))
        metadata.texts.emplace_back("Comment", match.captured(1));
    return metadata;
}

std::string pnmHeader(char variant, const Image& page, const std::string& range,
                      const Output& output) {
    std::string header{'P', variant, '\n'};
    for (const auto& [keyword, text] :
         output.copiesOriginal() ? output.metadata.texts : SettingsRecord())
        header += "# " + text.toStdString() + '\n';
    return header + std::to_string(page.width) + ' ' + std::to_string(page.height) + '\n' + range +
           '\n';
}

/// A table's first column may be named "P1" too, so the size must follow.
bool isPnm(const Input& input) {
    static const QRegularExpression start(R"(^P[1-6fF]\s+([#\d]|$))");
    return toQString(input.bytes().substr(0, 64)).contains(start) &&
           !QStringList{"csv", "tsv", "txt", "dat"}.contains(input.extension());
}

Image readPnm(const Input& input, Progress&) {
    std::string_view rest = input.bytes();
    const char variant = pnmWord(rest, 2).back();
    const bool isBitmap = variant == '1' || variant == '4';
    const bool isText = variant <= '3';
    const bool isFloat = variant == 'f' || variant == 'F';
    ImageInfo info;
    info.width = pnmNumber(rest, std::numeric_limits<int>::max());
    info.height = pnmNumber(rest, std::numeric_limits<int>::max());
    info.channels = variant == '3' || variant == '6' || variant == 'F' ? 3 : 1;
    std::endian order = std::endian::big;
    if (isFloat) {
        info.type = SampleType::Float32;
        if (parseNumber(toQString(pnmWord(rest))).value_or(0) < 0)
            order = std::endian::little;
    } else if (!isBitmap) {
        const int white = pnmNumber(rest, 65535);
        info.type = white > 255 ? SampleType::UInt16 : SampleType::UInt8;
        if (white > 0 && white < fullScale(info.type))
            info.white = white;
    }
    checkPixelCount(static_cast<double>(info.pixelsPerPage()));
    const std::size_t stride = isText     ? static_cast<std::size_t>(info.width) * info.channels
                               : isBitmap ? (static_cast<std::size_t>(info.width) + 7) / 8
                                          : bytesPerRow(info);
    // One blank ends the header, unless Windows has made a line feed two.
    const bool hasCrLf = rest.starts_with("\r\n") && rest.size() == stride * info.height + 2;
    rest.remove_prefix(std::min<std::size_t>(hasCrLf ? 2 : 1, rest.size()));
    checkFileHolds(static_cast<double>(stride) * info.height, rest.size());

    Image image = allocateImage(info);
    if (isBitmap)
        readPnmBits(rest, isText, image);
    else if (isFloat)
        readPnmSamples<float>(rest, false, order, image);
    else if (info.type == SampleType::UInt16)
        readPnmSamples<std::uint16_t>(rest, isText, order, image);
    else
        readPnmSamples<std::uint8_t>(rest, isText, order, image);
    constexpr int bottomRowFirst = 4;
    return isFloat ? upright(image, bottomRowFirst) : image;
}

void writePnm(const Image& image, const Output& output, Progress& progress) {
    const bool colour = image.colourChannels() == 3;
    const bool isFloat = output.extension() == "pfm";
    if (isFloat && (image.type != SampleType::Float32 || image.hasAlpha() || image.pages > 1))
        throw Error("%1: PFM holds one page of float32 with no alpha; write TIFF", output.path);
    const char was = output.original != nullptr ? output.original->bytes()[1] : '6';
    if (was == '1' || was == '4')
        warnOfLost({Text::tr("two levels, since the new samples need greys")}, progress);
    const bool isText = was <= '3';
    const Image page =
        isFloat ? image
                : fitted(image, {.format = "PNM", .sixteenBits = true, .white = true}, progress);
    const auto white = page.type == image.type ? image.white : std::nullopt;
    AtomicFile file(output.path);
    file.write(isFloat
                   ? pnmHeader(colour ? 'F' : 'f', page, "-1.0", output)
                   : pnmHeader("5623"[(isText ? 2 : 0) + (colour ? 1 : 0)], page,
                               std::to_string(std::lround(white.value_or(fullScale(page.type)))),
                               output));
    if (isFloat)
        writePnmRows<float>(page, false, {}, file, progress);
    else
        (page.type == SampleType::UInt16
             ? writePnmRows<std::uint16_t>
             : writePnmRows<std::uint8_t>)(page, isText, white, file, progress);
    file.commit();
}

} // namespace

extern const Format pnmFormat{
    PHASOR_LABEL("PNM image"), "pnm pgm ppm pfm",        ForImages, bySignature<isPnm>,
    reading<readPnm>,          writing<Image, writePnm>, "pbm",     ChoosesDepth,
    describing<describePnm>};

} // namespace phasor
