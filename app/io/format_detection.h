#pragma once

#include <QString>

#include <string_view>

namespace phasor {

enum class Format { Png, Jpeg, Tiff, Webp, Bmp, Gif, Pnm, Npy, Audio, Tar, Text };

/// Goes by the first bytes, and by the extension only where they say nothing. For a file that
/// Phasor does not read, throws an Error that says what it is and how to convert it.
Format detectFormat(std::string_view bytes, const QString& extension);

/// The extensions that libsndfile's formats go by.
const QStringList& audioExtensions();

} // namespace phasor
