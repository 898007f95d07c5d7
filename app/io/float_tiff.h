#pragma once

#include "app/data/image.h"
#include "app/io/settings_record.h"

namespace phasor {

/// Writes one-channel float pages of `width` x `height`, as many as `values` holds, atomically.
/// The settings go into the description, where ImageJ and tifffile show them.
void writeFloatTiff(std::span<const float> values, int width, int height,
                    const SettingsRecord& settings, const QString& path,
                    const std::optional<PixelSize>& pixelSize = {});

} // namespace phasor
