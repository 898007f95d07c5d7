#pragma once

#include "app/formats/output.h"

namespace phasor {

// EXIF, XMP and IPTC, as the blocks that every picture format holds in its own way.

/// Makes true of `image` what the tags say of orientation, size, resolution and thumbnail. A block
/// with nothing to correct stays as it is.
void correctTags(Metadata& metadata, const Image& image, bool isCropped, bool isRecalibrated);

/// Moves the texts that EXIF has a tag for.
void moveTextsToExif(Metadata& metadata);

/// Keeps only what is known to say nothing of who, where and when.
Metadata withoutPersonal(Metadata metadata);

/// Of a block of Photoshop's resources.
QByteArray iptcIn(const QByteArray& resources);
QByteArray resourcesWith(const QByteArray& iptc);
QByteArray withoutThumbnails(QByteArray resources);

} // namespace phasor
