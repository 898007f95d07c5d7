#pragma once

#include "app/data/progress.h"
#include "app/data/sample_type.h"
#include "app/formats/images/tiff_handle.h"

namespace phasor {

/// How the current directory stores its samples.
struct TiffLayout {
    explicit TiffLayout(const TiffHandle& tiff);
    bool operator==(const TiffLayout&) const = default;

    /// The narrowest type that holds a sample; throws if there is none.
    SampleType type() const;

    std::uint32_t width;
    std::uint32_t height;
    std::uint16_t samples; ///< in a pixel
    std::uint16_t bits;
    std::uint16_t format;
    std::uint16_t photometric;
};

/// Refuses a directory whose strips or tiles lie beyond the end of the file or are too small.
void checkTiffExtent(const TiffHandle& tiff, const TiffLayout& layout, std::size_t fileSize);

/// Decodes the current directory's strips or tiles into interleaved samples of `layout.type()`.
/// `report` takes the share of this directory that is done. Blocks that a sparse file leaves out
/// are filled with `empty`.
void decodeTiffSamples(const TiffHandle& tiff, const TiffLayout& layout, unsigned char* out,
                       const std::function<void(double)>& report, double empty = 0);

} // namespace phasor
