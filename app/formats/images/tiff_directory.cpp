#include "app/formats/images/tiff_directory.h"

#include "app/formats/bytes.h"

#include <set>
#include <tiff.h>

namespace phasor {
namespace {

/// The bytes in each number of a type; 0 for an unknown one.
std::size_t wordSize(std::uint16_t type) {
    constexpr std::size_t sizes[] = {0, 1, 1, 2, 4, 4, 1, 1, 2, 4, 4, 4, 8, 4, 0, 0, 8, 8, 8};
    return type < std::size(sizes) ? sizes[type] : 0;
}

std::size_t valueSize(std::uint16_t type) {
    return wordSize(type) * (type == TIFF_RATIONAL || type == TIFF_SRATIONAL ? 2 : 1);
}

/// Between little-endian and `order`, either way.
QByteArray turned(QByteArray values, std::size_t size, std::endian order) {
    const auto step = static_cast<qsizetype>(size);
    for (qsizetype i = 0; order == std::endian::big && size > 1 && i + step <= values.size();
         i += step)
        std::reverse(values.begin() + i, values.begin() + i + step);
    return values;
}

QByteArray word(std::uint64_t value, std::size_t size, std::endian order = std::endian::little) {
    QByteArray bytes(8, 0);
    storeAs(value, bytes.data());
    return turned(bytes.left(static_cast<qsizetype>(size)), size, order);
}

bool pointsToDirectory(std::uint16_t tag) {
    return tag == TIFFTAG_EXIFIFD || tag == TIFFTAG_GPSIFD || tag == TIFFTAG_INTEROPERABILITYIFD;
}

} // namespace

TiffEntry TiffEntry::of(std::uint16_t type, const std::vector<double>& numbers) {
    TiffEntry entry{type};
    for (const double number : numbers)
        entry.values += word(type == TIFF_DOUBLE ? std::bit_cast<std::uint64_t>(number)
                                                 : static_cast<std::uint64_t>(number),
                             wordSize(type));
    return entry;
}

TiffEntry TiffEntry::ofText(const QByteArray& text) {
    return {TIFF_ASCII, text + '\0'};
}

TiffEntry TiffEntry::ofFraction(double value) {
    constexpr double largest = 4e9;
    const double below =
        value == std::floor(value) ? 1 : std::max(1.0, std::floor(largest / std::max(value, 1.0)));
    return of(TIFF_RATIONAL, {std::round(std::min(value * below, largest)), below});
}

std::vector<double> TiffEntry::numbers() const {
    const std::size_t size = wordSize(type);
    std::vector<double> all;
    for (std::size_t i = 0; size > 0 && i + size <= static_cast<std::size_t>(values.size());
         i += size) {
        std::array<char, 8> bytes{};
        std::copy_n(values.constData() + i, size, bytes.begin());
        all.push_back(type == TIFF_DOUBLE
                          ? loadAs<double>(bytes.data())
                          : static_cast<double>(loadAs<std::uint64_t>(bytes.data())));
    }
    return all;
}

const TiffEntry& entryIn(const TiffDirectory& directory, std::uint16_t tag) {
    static const TiffEntry none;
    const auto found = directory.find(tag);
    return found != directory.end() ? found->second : none;
}

double numberIn(const TiffDirectory& directory, std::uint16_t tag, double fallback) {
    const std::vector<double> numbers = entryIn(directory, tag).numbers();
    return numbers.empty() ? fallback : numbers.front();
}

QByteArray TiffStyle::header(std::uint64_t firstDirectory) const {
    const QByteArray mark = order == std::endian::little ? "II" : "MM";
    if (!isBig)
        return mark + word(TIFF_VERSION_CLASSIC, 2, order) + word(firstDirectory, 4, order);
    return mark + word(TIFF_VERSION_BIG, 2, order) + word(8, 2, order) + word(0, 2) +
           word(firstDirectory, 8, order);
}

QByteArray TiffStyle::encode(const TiffDirectory& directory, std::uint64_t place,
                             bool isLast) const {
    const qsizetype size = isBig ? 8 : 4;
    QByteArray entries = word(directory.size(), isBig ? 8 : 2, order);
    const std::uint64_t valuesAt =
        place + entries.size() + directory.size() * (4 + 2 * size) + size;
    QByteArray values;
    for (const auto& [tag, entry] : directory) {
        const std::uint16_t type =
            entry.inner.empty() ? entry.type : std::uint16_t(isBig ? TIFF_IFD8 : TIFF_LONG);
        const std::uint64_t next = valuesAt + values.size();
        const QByteArray own = entry.inner.empty() ? turned(entry.values, wordSize(type), order)
                                                   : word(next, size, order);
        const bool stays = tag == EXIFTAG_MAKERNOTE && entry.isPinned;
        entries += word(tag, 2, order) + word(type, 2, order) +
                   word(own.size() / valueSize(type), size, order);
        entries += own.size() <= size ? own.leftJustified(size, 0)
                                      : word(stays ? entry.place : next, size, order);
        if (!entry.inner.empty())
            values += encode(entry.inner.front(), next, true);
        else if (own.size() > size && !stays)
            values += own + QByteArray(own.size() % 2, 0);
    }
    return entries + word(isLast ? 0 : valuesAt + values.size(), size, order) + values;
}

TiffTags::TiffTags(std::string_view bytes)
    : style{bytes.starts_with("MM") ? std::endian::big : std::endian::little}, m_bytes(bytes) {
    style.isBig = wordAt(2, 2) == TIFF_VERSION_BIG;
    const std::size_t size = style.isBig ? 8 : 4;
    const std::size_t head = style.isBig ? 8 : 2;
    std::set<std::uint64_t> seen;
    std::uint64_t place = wordAt(size, size);
    for (; place != 0 && place < bytes.size() && seen.insert(place).second;
         place = wordAt(place + head + wordAt(place, head) * (4 + 2 * size), size))
        places.push_back(place);
    isCutOff = place >= bytes.size();
}

std::uint64_t TiffTags::wordAt(std::uint64_t place, std::size_t size) const {
    if (place > m_bytes.size() || size > m_bytes.size() - place)
        return 0;
    return loadAs<std::uint64_t>(
        turned(QByteArray(&m_bytes[place], static_cast<qsizetype>(size)), size, style.order)
            .leftJustified(8, 0)
            .constData());
}

TiffDirectory TiffTags::at(std::uint64_t place, int depth) const {
    constexpr std::uint64_t mostEntries = 4096;
    const std::size_t size = style.isBig ? 8 : 4;
    const std::size_t head = style.isBig ? 8 : 2;
    TiffDirectory directory;
    std::uint64_t room = m_bytes.size(); // Entries that overlap must not multiply it.
    for (std::uint64_t i = 0; i < std::min(wordAt(place, head), mostEntries); ++i) {
        const std::uint64_t start = place + head + i * (4 + 2 * size);
        const auto tag = static_cast<std::uint16_t>(wordAt(start, 2));
        TiffEntry entry{static_cast<std::uint16_t>(wordAt(start + 2, 2))};
        const std::uint64_t length =
            std::min<std::uint64_t>(wordAt(start + 4, size), m_bytes.size()) *
            valueSize(entry.type);
        const std::uint64_t from =
            length > size ? wordAt(start + 4 + size, size) : start + 4 + size;
        if (length == 0 || length > room || from > m_bytes.size() - length ||
            directory.contains(tag) || (pointsToDirectory(tag) && depth > 1))
            continue;
        room -= length;
        entry.values = turned(QByteArrayView(m_bytes.substr(from, length)).toByteArray(),
                              wordSize(entry.type), style.order);
        entry.place = from;
        if (pointsToDirectory(tag))
            entry.inner = {at(wordAt(from, wordSize(entry.type)), depth + 1)};
        directory[tag] = std::move(entry);
    }
    return directory;
}

QByteArray startOfFile(const TiffStyle& style, TiffDirectory& first) {
    constexpr std::uint64_t farthest = 1 << 20;
    QByteArray start = style.header(0);
    const auto exif = first.find(TIFFTAG_EXIFIFD);
    if (exif == first.end() || exif->second.inner.empty() ||
        !exif->second.inner.front().contains(EXIFTAG_MAKERNOTE))
        return start;
    TiffEntry& note = exif->second.inner.front()[EXIFTAG_MAKERNOTE];
    note.isPinned = note.values.size() > 8 &&
                    note.place >= static_cast<std::uint64_t>(start.size()) &&
                    note.place <= farthest;
    if (note.isPinned)
        start = start.leftJustified(static_cast<qsizetype>(note.place), 0) +
                turned(note.values, wordSize(note.type), style.order);
    return start + QByteArray(start.size() % 2, 0);
}

} // namespace phasor
