#pragma once

#include "app/data/number_array.h"
#include "app/formats/format.h"
#include "app/report/table.h"

namespace phasor {

void writeTiff(const Image& image, const Output& output, Progress& progress);

Metadata describeTiff(const Input& input);
/// Complex numbers give two pages: real, then imaginary. The settings go into the description,
/// where ImageJ and tifffile show them.
void writeFloatTiff(const NumberArray& matrix, const SettingsRecord& settings,
                    const std::optional<PixelSize>& pixelSize, const QString& path);

} // namespace phasor
