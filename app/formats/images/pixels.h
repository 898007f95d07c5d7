#pragma once

#include "app/data/image.h"
#include "app/data/progress.h"

namespace phasor {

/// Checks the limits and the free memory first.
Image allocateImage(const ImageInfo& info);

/// Turns and mirrors stored pixels as an EXIF or TIFF orientation, 1 to 8, says.
Image upright(const Image& stored, int orientation);
inline constexpr int bottomRowFirst = 4;

/// The colours that show these channels, which it keeps. Inks, of 8 or 16 bits, go through the
/// profile if there is one.
Image showing(Bands bands);

/// A new image made of the given channels, in that order.
Image withChannels(const Image& image, const std::vector<int>& channels);

/// The reverse: the channels of `from` go to those places in `to`.
void putChannels(const Image& from, const std::vector<int>& channels, Image& to);

/// With 8 or 16 bits, which span the same range, or as floats of the same values. With `bits` 0,
/// or its own, it stays as it is.
Image withDepth(const Image& image, int bits, Progress& progress);

/// Says that the file's own channels were not written.
void warnOfBands(const Image& image, const QString& format, Progress& progress);

/// What a file format can hold.
struct ImageCapabilities {
    QString format;
    bool sixteenBits = false;
    bool alpha = false;
    bool profile = false;
    bool pixelSize = false;
    bool white = false; ///< that is less than the largest number
    int longestSide = std::numeric_limits<int>::max();
};

/// One page of unsigned 8- or 16-bit samples that the format can hold, with a warning for each
/// loss. An image that already fits is shared, not copied.
Image fitted(const Image& image, const ImageCapabilities& capabilities, Progress& progress);

/// One page as a picture of `type`, UInt8 or UInt16; see toQImage for the mapping of values.
Image pageAsUnsigned(const Image& image, int page, SampleType type, Progress& progress);

inline std::size_t bytesPerRow(const ImageInfo& info) {
    return bytesPerSample(info.type) * info.channels * info.width;
}

/// Rows count on through the pages.
inline unsigned char* rowOf(Image& image, std::size_t row) {
    return reinterpret_cast<unsigned char*>(image.bytes().data()) + row * bytesPerRow(image);
}

inline const unsigned char* rowOf(const Image& image, std::size_t row) {
    return reinterpret_cast<const unsigned char*>(image.bytes().data()) + row * bytesPerRow(image);
}

} // namespace phasor
