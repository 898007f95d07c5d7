#pragma once

#include "app/data/image.h"
#include "app/data/progress.h"
#include "app/formats/images/tiff_directory.h"
#include "app/report/atomic_file.h"

namespace phasor {

/// How a page's samples are laid out and packed, in the numbers of TIFF's tags.
struct TiffStorage {
    int bits = 8;
    int format = 1;
    int photometric = 1;
    std::vector<std::uint16_t> extraSamples;
    int compression = 1;
    int predictor = 1;
    int quality = 95; ///< of JPEG
    std::vector<double> subsampling;
    bool isPlanar = false;
    int tileWidth = 0;   ///< 0 for strips
    int blockHeight = 0; ///< of a tile or a strip; 0 for strips of about a megabyte
};

/// Whether the tag says how samples are stored, and so is encodeTiffPage()'s to give.
bool isStorageTag(std::uint16_t tag);

/// Appends one page's strips or tiles to the file, and returns the tags that describe them.
TiffDirectory encodeTiffPage(const Image& image, int page, const TiffStorage& storage,
                             const TiffStyle& style, AtomicFile& file, const Progress& progress);

/// Appends the strips or tiles of a page of the file `from` as they are, and returns its tags.
TiffDirectory copyTiffPage(std::string_view from, TiffDirectory tags, const TiffStyle& style,
                           AtomicFile& file);

} // namespace phasor
