#pragma once

#include "app/data/source.h"
#include "app/formats/images/tiff_directory.h"
#include "app/formats/images/tiff_samples.h"

namespace phasor {

constexpr std::uint16_t noDataTag = TIFFTAG_GDAL_NODATA;

/// What the tags of the first page say about the meaning of the samples.
struct TiffMeaning {
    TiffMeaning(const TiffHandle& tiff, const TiffLayout& layout);

    QByteArray profile;
    std::vector<std::array<std::uint16_t, 3>> palette; ///< none where it only shows the samples
    int alpha = -1;                                    ///< which sample is that
    bool isPremultiplied = false;
    bool isInverted = false; ///< 0 is white
    int orientation = ORIENTATION_TOPLEFT;
};

/// The offsets of the pages of one size and depth: those that the options name, or the most pixels.
/// Thumbnails and masks are no pages. `tiff` is left at the first of them.
std::vector<toff_t> tiffPages(const TiffHandle& tiff, const TiffTags& tags,
                              const ReadOptions& options, Progress& progress);

/// Where the page lies that says, as GDAL has it, which pixels of the only one are holes; 0 if
/// none.
std::uint64_t maskPlace(const TiffTags& tags, const TiffLayout& layout, const TiffMeaning& meaning,
                        std::size_t pages);

/// Makes 0 black, spreads depths under 8 bits over 0 to 255, and undoes premultiplied alpha.
void normaliseTones(Image& image, const TiffLayout& layout, const TiffMeaning& meaning);
/// The reverse, for an image that has the file's channels and a depth of 8 bits or more.
Image withStoredTones(const Image& image, const TiffMeaning& meaning);

} // namespace phasor
