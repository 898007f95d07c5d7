#include "app/formats/format.h"

#include "app/formats/text/encoding.h"
#include "app/formats/unsupported.h"

#include <QMimeDatabase>
#include <QRegularExpression>

namespace phasor {

extern const Format tiffFormat, pngFormat, jpegFormat, webpFormat, bmpFormat, gifFormat, pnmFormat,
    tableFormat, wavFormat, flacFormat, aiffFormat, oggFormat, mp3Format, otherAudioFormat,
    npyFormat, sigmfFormat, rawFormat, heifFormat, fitsFormat, mrcFormat, gatanFormat,
    gwyddionFormat, xlsxFormat, odsFormat, edfFormat, mediaFormat, matlabFormat, hdf5Format,
    npzFormat, svgFormat, inkFormat, strokePictureFormat, strokePdfFormat;

std::span<const Format* const> formats() {
    static constexpr const Format* all[] = {
        &tiffFormat,     &pngFormat,        &jpegFormat,          &webpFormat,     &bmpFormat,
        &gifFormat,      &pnmFormat,        &heifFormat,          &tableFormat,    &xlsxFormat,
        &odsFormat,      &wavFormat,        &flacFormat,          &aiffFormat,     &oggFormat,
        &mp3Format,      &otherAudioFormat, &mediaFormat,         &npyFormat,      &npzFormat,
        &matlabFormat,   &hdf5Format,       &fitsFormat,          &mrcFormat,      &gatanFormat,
        &gwyddionFormat, &edfFormat,        &sigmfFormat,         &rawFormat,      &archiveFormat,
        &svgFormat,      &inkFormat,        &strokePictureFormat, &strokePdfFormat};
    return all;
}

namespace {

/// What to do about a well-known file that Phasor does not read; empty for any other.
QString adviceOn(const QMimeType& type, bool isText) {
    const std::pair<const char*, QString> remedies[] = {
        {"pdf|postscript", Text::tr("export the page as PNG, TIFF or SVG")},
        {"rtf", Text::tr("save it as plain text")},
        {"spreadsheet|excel|ole-storage", Text::tr("save it as .xlsx or CSV")},
        {"compress|rar", Text::tr("unpack it")},
        // The signatures of these three are so short that bare samples match them.
        {"^(image(?!.*(pcx|tga|icon))|application/dicom)", Text::tr("convert it to TIFF or PNG")},
        {"^(audio|video)", Text::tr("convert its sound to WAV or FLAC")},
        {"hdf|sqlite", Text::tr("export the array as .npy or CSV")}};
    // Only the first few can pass for text, and a table may start with any other's signature.
    for (const auto& [names, remedy] : std::span(remedies).first(isText ? 2 : std::size(remedies)))
        if (type.name().contains(QRegularExpression(names)))
            return Text::tr("Phasor does not read this type of file (%1); %2", type.comment(),
                            remedy);
    return {};
}

} // namespace

const Format& formatOf(const Input& input, const ReadOptions& options) {
    if (options.rawType.isEmpty())
        refuseUnsupported(input);
    const Format* best = nullptr;
    const Format* named = nullptr;
    Claim strongest = Claim::None;
    for (const Format* format : formats()) {
        if (format->read == nullptr)
            continue;
        if (const Claim claim = format->claim(input, options); claim > strongest)
            std::tie(best, strongest) = std::pair(format, claim);
        named = named == nullptr && format->known().contains(input.extension()) ? format : named;
    }
    if (strongest > Claim::Likely)
        return *best;
    if (input.has("version https://git-lfs"))
        throw Error("it is a Git LFS pointer, not the data; fetch it with 'git lfs pull'");
    const bool isText = looksLikeText(input.bytes());
    const bool promisesBinary =
        named != nullptr && named != &tableFormat && named != &svgFormat && named != &inkFormat;
    const QByteArray head = QByteArrayView(input.bytes().substr(0, 16384)).toByteArray();
    const QMimeDatabase types;
    const QMimeType type = isText || named != nullptr
                               ? types.mimeTypeForData(head)
                               : types.mimeTypeForFileNameAndData(input.path(), head);
    if (const QString advice = adviceOn(type, isText);
        !advice.isEmpty() && (isText || best == nullptr) &&
        !type.suffixes().contains(promisesBinary ? input.extension() : "."))
        throw Error(advice);
    if (best != nullptr && !(isText && promisesBinary &&
                             input.bytes().find_first_of("\r\n") == std::string_view::npos))
        return *best;
    if (promisesBinary)
        throw Error("it does not start as a .%1 file should, so it is truncated, damaged or "
                    "misnamed; copy or export it again",
                    input.extension());
    throw Error("it is a binary file in no format that Phasor knows; export it as CSV, WAV, TIFF "
                "or .npy, or for bare samples give --raw-type, such as cf32 or cs16");
}

} // namespace phasor
