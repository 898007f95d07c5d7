#include "app/io/format_detection.h"

#include "app/data/error.h"
#include "app/io/text/encoding.h"

#include <QStringList>

namespace phasor {
namespace {

using namespace std::string_view_literals;

bool hasAt(std::string_view bytes, std::size_t offset, std::string_view magic) {
    return offset <= bytes.size() && bytes.substr(offset).starts_with(magic);
}

std::optional<Format> formatByMagic(std::string_view bytes) {
    struct Signature {
        Format format;
        std::string_view magic;
        std::size_t offset = 0;
    };
    static constexpr Signature signatures[] = {
        {Format::Png, "\x89PNG"},         {Format::Jpeg, "\xff\xd8\xff"},
        {Format::Tiff, "II*\0"sv},        {Format::Tiff, "MM\0*"sv},
        {Format::Tiff, "II+\0"sv},        {Format::Tiff, "MM\0+"sv},
        {Format::Gif, "GIF87a"},          {Format::Gif, "GIF89a"},
        {Format::Npy, "\x93NUMPY"},       {Format::Audio, "fLaC"},
        {Format::Audio, "OggS"},          {Format::Audio, "caff\0"sv},
        {Format::Audio, ".snd\0"sv},      {Format::Audio, "riff\x2e\x91"},
        {Format::Audio, "NIST_1A"},       {Format::Tar, "ustar\0"sv, 257},
        {Format::Tar, "ustar  \0"sv, 257}};
    for (const Signature& signature : signatures)
        if (hasAt(bytes, signature.offset, signature.magic))
            return signature.format;
    if (bytes.starts_with("RIFF") && hasAt(bytes, 8, "WEBP"))
        return Format::Webp;
    for (const std::string_view container : {"RIFF", "RIFX", "RF64", "BW64", "FORM"})
        if (bytes.starts_with(container) && (hasAt(bytes, 8, "WAVE") || hasAt(bytes, 8, "AIF")))
            return Format::Audio;
    if (bytes.starts_with("ID3") && bytes.size() > 3 && bytes[3] < '\5')
        return Format::Audio;
    if (bytes.starts_with("BM") && hasAt(bytes, 15, "\0\0\0"sv))
        return Format::Bmp;
    return std::nullopt;
}

/// A table's first column may be named "P1" too, so the size must follow.
bool isPnm(std::string_view bytes, const QString& extension) {
    if (bytes.size() < 3 || bytes[0] != 'P' ||
        "123456fF"sv.find(bytes[1]) == std::string_view::npos ||
        " \t\r\n"sv.find(bytes[2]) == std::string_view::npos)
        return false;
    const std::size_t next = bytes.find_first_not_of(" \t\r\n", 2);
    return (next == std::string_view::npos ||
            "#0123456789"sv.find(bytes[next]) != std::string_view::npos) &&
           !QStringList{"csv", "tsv", "txt", "dat"}.contains(extension);
}

/// What a well-known file that Phasor does not read is, and what to do about it.
QString foreignFileAdvice(std::string_view bytes, const QString& extension) {
    const bool isZip = bytes.starts_with("PK\3\4");
    const std::string_view head = bytes.substr(0, 4096);
    if (isZip && (extension == "npz" || head.find(".npy") != std::string_view::npos))
        return Text::tr("it is a NumPy archive; save the array by itself with numpy.save");
    if (bytes.starts_with("\xd0\xcf\x11\xe0") ||
        (isZip && (extension.startsWith("xls") || extension == "ods" ||
                   head.find("xl/") != std::string_view::npos ||
                   head.find("[Content_Types]") != std::string_view::npos ||
                   head.find("spreadsheet") != std::string_view::npos)))
        return Text::tr(
            "it is a spreadsheet workbook or another office document; save the sheet as CSV");
    if (isZip || bytes.starts_with("7z\xbc\xaf") || bytes.starts_with("Rar!\x1a"))
        return Text::tr(
            "it is a zip or similar archive, or a workbook; unpack it, or save the sheet as CSV");
    if (bytes.starts_with("\x1f\x8b\x08") || bytes.starts_with("BZh9") ||
        bytes.starts_with("\xfd"
                          "7zXZ") ||
        bytes.starts_with("\x28\xb5\x2f\xfd"))
        return Text::tr("it is compressed (gzip or the like); unpack it first");
    if (bytes.starts_with("%PDF"))
        return Text::tr("it is a PDF document; export the page as PNG, TIFF or SVG");
    if (bytes.starts_with("\x89HDF") || bytes.starts_with("MATLAB ") || bytes.starts_with("PAR1") ||
        bytes.starts_with("TDSm"))
        return Text::tr(
            "it is an HDF5, MATLAB, Parquet or TDMS file; export the array as .npy or CSV");
    if (hasAt(bytes, 4, "ftyp") || bytes.starts_with("\x1a\x45\xdf\xa3") ||
        (bytes.starts_with("RIFF") && hasAt(bytes, 8, "AVI ")))
        return Text::tr(
            "it is a video, AAC, HEIC or AVIF file; convert it to WAV, FLAC, PNG or TIFF");
    if (hasAt(bytes, 128, "DICM") || bytes.starts_with("SIMPLE  =") || bytes.starts_with("8BPS"))
        return Text::tr("it is a DICOM, FITS or Photoshop image; convert it to TIFF");
    if (bytes.starts_with("version https://git-lfs"))
        return Text::tr("it is a Git LFS pointer, not the data; fetch it with 'git lfs pull'");
    if (bytes.starts_with("{\\rtf"))
        return Text::tr("it is a rich-text document; save it as plain text");
    return {};
}

} // namespace

const QStringList& audioExtensions() {
    static const QStringList extensions = {"wav", "flac", "ogg", "oga", "opus", "mp3",  "aiff",
                                           "aif", "aifc", "caf", "w64", "au",   "rf64", "bwf"};
    return extensions;
}

Format detectFormat(std::string_view bytes, const QString& extension) {
    if (const auto format = formatByMagic(bytes))
        return *format;
    if (isPnm(bytes, extension))
        return Format::Pnm;
    if (const QString advice = foreignFileAdvice(bytes, extension); !advice.isEmpty())
        throw Error(advice);

    const QStringList binary = {"png", "jpg", "jpeg", "tif", "tiff", "webp", "bmp", "gif", "npy"};
    const bool promisesBinary = binary.contains(extension) || audioExtensions().contains(extension);
    const bool isText = looksLikeText(bytes);
    if (isText && (!promisesBinary || bytes.find_first_of("\r\n") != std::string_view::npos))
        return Format::Text;
    const bool startsMpegFrame = bytes.starts_with("\xff\xfb") || bytes.starts_with("\xff\xf3");
    if (startsMpegFrame || extension == "mp3")
        return Format::Audio;
    if (promisesBinary)
        throw Error(Text::tr("it does not start as a .%1 file should, so it is truncated, damaged "
                             "or misnamed; copy or export it again")
                        .arg(extension));
    throw Error(
        Text::tr("it is a binary file in no format that Phasor knows; export it as CSV, WAV, "
                 "TIFF or .npy, or for bare samples give --raw-type, such as cf32 or cs16"));
}

} // namespace phasor
