#pragma once

#include "app/formats/output.h"

#include <QtGlobal>

// libjpeg's headers need <cstdio> before them, and in this order.
#include <jpeglib.h>
// The message codes.
#include <jerror.h>

namespace phasor {

// The starts of the markers that hold blocks of metadata.
constexpr std::string_view exifStart{"Exif\0\0", 6};
constexpr std::string_view xmpStart{"http://ns.adobe.com/xap/1.0/\0", 29};
constexpr std::string_view photoshopStart{"Photoshop 3.0\0", 14};
constexpr int exifMarker = JPEG_APP0 + 1; ///< and XMP's
constexpr int profileMarker = JPEG_APP0 + 2;
constexpr int photoshopMarker = JPEG_APP0 + 13;

QString jpegMessage(j_common_ptr codec);

inline std::string_view contentOf(const jpeg_marker_struct& marker) {
    return {reinterpret_cast<const char*>(marker.data), marker.data_length};
}

/// A JPEG, or only its tables, with the header and all markers read. Faults throw an Error.
class JpegDecoder {
public:
    explicit JpegDecoder(std::string_view bytes);
    ~JpegDecoder() { jpeg_destroy_decompress(&codec); }
    Q_DISABLE_COPY_MOVE(JpegDecoder)

    /// What follows `start` in the markers of this code that have it.
    QByteArray block(int code, std::string_view start) const;
    /// The one of libjpeg's qualities, 1 to 100, whose table is nearest to the file's.
    int quality() const;

    jpeg_decompress_struct codec{};
    QString damage; ///< what libjpeg could decode its way past

private:
    jpeg_error_mgr m_errors{};
};

/// With the source's tables, sampling and markers, unless the options ask for others.
void writeJpeg(const Image& image, const Output& output, Progress& progress);

} // namespace phasor
