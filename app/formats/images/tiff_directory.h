#pragma once

#include <QByteArray>

#include <bit>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace phasor {

// A TIFF's tags as they are stored. libtiff rounds fractions and drops what it cannot interpret,
// and Exiv2 drops all pages after the first few, so neither can copy them.

struct TiffEntry;
using TiffDirectory = std::map<std::uint16_t, TiffEntry>;

struct TiffEntry {
    std::uint16_t type = 0;
    QByteArray values;                ///< little-endian
    std::vector<TiffDirectory> inner; ///< the one that it points to, for EXIF and GPS
    std::uint64_t place = 0;          ///< of the values, in the file that they were read from
    bool isPinned = false;            ///< they stay there

    /// A fraction takes two numbers.
    static TiffEntry of(std::uint16_t type, const std::vector<double>& numbers);
    static TiffEntry ofText(const QByteArray& text);
    static TiffEntry ofFraction(double value);

    std::vector<double> numbers() const;
    QByteArray text() const { return values.constData(); }
};

/// An empty one where the directory lacks the tag.
const TiffEntry& entryIn(const TiffDirectory& directory, std::uint16_t tag);
double numberIn(const TiffDirectory& directory, std::uint16_t tag, double fallback = 0);

struct TiffStyle {
    std::endian order = std::endian::little;
    bool isBig = false;

    QByteArray header(std::uint64_t firstDirectory) const;
    /// The directory and its values, to stand at `place`. Another follows it unless `isLast`.
    QByteArray encode(const TiffDirectory& directory, std::uint64_t place, bool isLast) const;
};

/// Reads a TIFF or an EXIF block, and skips whatever lies outside it.
class TiffTags {
public:
    explicit TiffTags(std::string_view bytes);

    TiffStyle style;
    std::vector<std::uint64_t> places; ///< of the chain of directories
    bool isCutOff = false;             ///< the chain leads out of the file

    std::size_t size() const { return m_bytes.size(); }

    TiffDirectory at(std::uint64_t place, int depth = 0) const;
    TiffDirectory first() const { return places.empty() ? TiffDirectory() : at(places.front()); }

private:
    std::uint64_t wordAt(std::uint64_t place, std::size_t size) const;

    std::string_view m_bytes;
};

/// A maker's note counts its offsets from the start of the file, so it has to stay where it is.
/// Returns the header, followed by the note if that is near enough, which it pins.
QByteArray startOfFile(const TiffStyle& style, TiffDirectory& first);

} // namespace phasor
