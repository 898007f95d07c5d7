#include "app/data/numbers.h"
#include "app/io/atomic_file.h"
#include "app/io/bytes.h"
#include "app/io/images/codecs.h"
#include "app/io/images/pixels.h"
#include "app/io/limits.h"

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
        throw damagedFile("PNM", Text::tr("'%1' is not a number from 0 to %2")
                                     .arg(toQString(word), QString::number(highest)));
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

template <class T>
void writePnmRows(const Image& page, std::endian order, bool bottomUp, AtomicFile& file,
                  const Progress& progress) {
    std::vector<std::byte> row(bytesPerRow(page));
    for (int y = 0; y < page.height; ++y) {
        progress.report(static_cast<double>(y) / page.height);
        const auto* in =
            reinterpret_cast<const T*>(rowOf(page, bottomUp ? page.height - 1 - y : y));
        for (std::size_t i = 0; i < row.size() / sizeof(T); ++i)
            storeAs(in[i], &row[i * sizeof(T)], order);
        file.write(row);
    }
}

std::string pnmHeader(char variant, const Image& page, const char* range) {
    return std::string{'P', variant, '\n'} + std::to_string(page.width) + ' ' +
           std::to_string(page.height) + '\n' + range + '\n';
}

} // namespace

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
    } else if (!isBitmap && pnmNumber(rest, 65535) > 255) {
        info.type = SampleType::UInt16;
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

void writePnm(const Image& image, const QString& path, Progress& progress) {
    const bool colour = image.colourChannels() == 3;
    if (extensionOf(path) == "pfm") {
        if (image.type != SampleType::Float32 || image.hasAlpha() || image.pages > 1)
            throw Error(
                Text::tr("%1: PFM holds one page of float32 with no alpha; write TIFF").arg(path));
        AtomicFile file(path);
        file.write(pnmHeader(colour ? 'F' : 'f', image, "-1.0"));
        writePnmRows<float>(image, std::endian::little, true, file, progress);
        file.commit();
        return;
    }
    const Image page = fitted(image, {.format = "PNM", .sixteenBits = true}, progress);
    const bool deep = page.type == SampleType::UInt16;
    AtomicFile file(path);
    file.write(pnmHeader(colour ? '6' : '5', page, deep ? "65535" : "255"));
    if (deep)
        writePnmRows<std::uint16_t>(page, std::endian::big, false, file, progress);
    else
        file.write(page.bytes(), progress);
    file.commit();
}

} // namespace phasor
