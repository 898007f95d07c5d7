#pragma once

#include "app/data/image.h"
#include "app/data/progress.h"
#include "app/formats/images/tiff_directory.h"

namespace phasor {

/// Takes the pixel size and the data bar from the tags of FEI, Zeiss, Tescan, Gatan and GeoTIFF.
/// A size that the tags' own description gives is left as it is.
void readMakersTags(const TiffDirectory& tags, bool statesScale, Image& image, Progress& progress);

} // namespace phasor
