#pragma once

#include "app/formats/images/tiff_directory.h"
#include "app/formats/output.h"

namespace phasor {

// The tags of a TIFF page that say something about its samples.

/// The original's tags for one of its pages, true of the result.
TiffDirectory correctedTiffTags(TiffDirectory tags, const Image& result, const Output& output,
                                Progress& progress);

/// Tags for what the output's metadata holds.
TiffDirectory tiffTagsFor(const Metadata& metadata);

/// Sets the resolution, in the pixel size's unit if the description gives that.
void setResolution(TiffDirectory& tags, const PixelSize& size, bool isDescribed);

} // namespace phasor
