#pragma once

#include "app/formats/output.h"

namespace phasor {

// The chunks of a PNG that say something about its pixels.

struct PngChunk {
    QByteArray type;
    QByteArray content;
};

/// All but the pixels themselves, the header first.
std::vector<PngChunk> chunksOf(std::string_view file);

/// Keywords and texts of the chunks that hold some.
SettingsRecord textsIn(const std::vector<PngChunk>& chunks);

Metadata metadataIn(const std::vector<PngChunk>& chunks);

/// What the result `image` takes over from its source.
std::vector<PngChunk> chunksFor(const Output& output, const ImageInfo& image, Progress& progress);

PngChunk textChunk(const QString& keyword, const QByteArray& utf8);

} // namespace phasor
