#pragma once

#include "app/formats/images/tiff_directory.h"
#include "app/formats/output.h"

namespace phasor {

// What ImageJ, OME and tifffile say of a stack in a TIFF's description.

struct StackDescription {
    std::optional<PixelSize> pixelSize;
    std::vector<StackAxis> axes; ///< whose sizes multiply to the number of pages, or none
    bool statesScale = false;    ///< so the resolution tags are not dots to the inch or centimetre
    QString valueUnit;
};

/// Whether it is for programs to read, and not a caption.
bool describesStack(const QByteArray& description);

/// `first` is the first directory of a file in that byte order.
StackDescription readStackDescription(const TiffDirectory& first, std::endian order, int pages,
                                      Progress& progress);

/// The original's description, true of the result.
QByteArray correctedDescription(const QByteArray& original, const Image& result,
                                const Output& output, Progress& progress);

/// A new one, in ImageJ's form. Empty where the resolution tags say everything.
QByteArray newDescription(const ImageInfo& info, const SettingsRecord& settings);

// OME's part of these.
StackDescription readOme(const QByteArray& xml, int pages, Progress& progress);
QByteArray correctedOme(const QByteArray& xml, const Image& result, const Output& output);

} // namespace phasor
