#include "app/formats/write.h"

#include "app/data/job.h"
#include "app/formats/arrays/array_file.h"
#include "app/formats/images/picture_tags.h"
#include "app/formats/images/tiff.h"
#include "app/formats/original.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/sensitivity.h"
#include "app/formats/signals/sigmf.h"
#include "app/formats/signals/sound_tags.h"
#include "app/formats/tables/table_writer.h"
#include <QFileInfo>

namespace phasor {
namespace {

const Format* writerFor(Kind kind, const QString& path) {
    for (const Format* format : formats())
        if (includes(format->writes, kind) &&
            format->written().contains(path == "-" ? "csv" : extensionOf(path)))
            return format;
    return nullptr;
}

/// An extension that names no format, such as .lvm, is the source's own format if it is the
/// source's.
const Format* writerFor(const Source& source, const QString& path) {
    const Original* original = source.original.get();
    const Format* named = writerFor(source.kind(), path);
    const bool isOwn = original != nullptr && original->format.rewrites(source.kind()) &&
                       extensionOf(path) == extensionOf(original->path) &&
                       !original->format.known().contains("sigmf");
    return named == nullptr && isOwn ? &original->format : named;
}

bool haveSameSamples(const Data& first, const Data& second) {
    if (const auto* image = std::get_if<Image>(&first)) {
        const auto& other = std::get<Image>(second);
        const auto same = [](const Image& a, const Image& b) {
            return a.rectangle() == b.rectangle() && a.bytes().size() == b.bytes().size() &&
                   std::memcmp(a.bytes().data(), b.bytes().data(), a.bytes().size()) == 0;
        };
        return same(*image, other) &&
               (!image->bands ||
                (other.bands && same(image->bands->samples, other.bands->samples)));
    }
    const auto* signal = std::get_if<Signal>(&first);
    return signal != nullptr && !signal->distant &&
           std::ranges::equal(signal->channels, std::get<Signal>(second).channels,
                              [](const Channel& a, const Channel& b) {
                                  return std::tie(a.samples, a.imaginary, a.offset, a.exact) ==
                                         std::tie(b.samples, b.imaginary, b.offset, b.exact);
                              });
}

/// Whether the file itself is the result. Coding it again would cost a lossy one some detail.
bool isUntouched(const Data& result, const Output& output) {
    WriteOptions asked = output.options;
    asked.quality = asked.quality == output.metadata.quality ? 0 : asked.quality;
    asked.bitRate = asked.bitRate == output.metadata.bitRate ? 0 : asked.bitRate;
    const ReadOptions& read = output.source->options;
    const auto usual = [](QString extension) {
        return extension.replace("jpeg", "jpg").replace("iff", "if");
    };
    return asked == WriteOptions() && !read.kind && !read.iq && !read.rate && !read.pixelSize &&
           read.channels.isEmpty() && output.path != "-" &&
           usual(output.extension()) == usual(output.original->extension()) &&
           withSigmfPartner(output.path).size() == 1 &&
           haveSameSamples(output.source->data, result);
}

/// As the original file was read, whatever it was packed in.
ReadOptions readingOf(const Source& source) {
    ReadOptions options = source.options;
    options.dataset = source.original ? source.original->dataset : QString();
    return options;
}

/// The source's table, for a writer of rows.
std::optional<Input> tableOf(const Input& input, const Format& format, ReadOptions& reading) {
    if (format.asTable == nullptr)
        return std::nullopt;
    const QByteArray text = format.asTable(input, reading);
    if (text.isEmpty())
        return std::nullopt;
    reading = withTabs(reading);
    return Input(text, "sheet.tsv");
}

QStringList namesOfUnheld(const Metadata& metadata, unsigned abilities) {
    QStringList names;
    const auto check = [&](bool isThere, unsigned ability, const QString& name) {
        if (isThere && (abilities & ability) == 0)
            names << name;
    };
    check(!metadata.exif.isEmpty(), HoldsExif, "EXIF");
    check(!metadata.xmp.isEmpty(), HoldsExif, "XMP");
    check(!metadata.iptc.isEmpty(), HoldsIptc, "IPTC");
    check(!metadata.profile.isEmpty(), HoldsExif, Text::tr("gamma"));
    for (const auto& [key, text] : metadata.texts)
        check(true, HoldsTexts, Text::tr("text '%1'", key));
    check(!metadata.soundTags.empty(), HoldsSoundTags, Text::tr("tags"));
    check(!metadata.covers.empty(), HoldsSoundTags, Text::tr("cover art"));
    names.removeDuplicates();
    return names;
}

NumberArray matrixOf(const Table& table) {
    std::vector<double> values;
    values.reserve(table.rows * table.columns.size());
    for (std::size_t row = 0; row < table.rows; ++row)
        for (const TableColumn& column : table.columns)
            values.push_back(column.text ? std::nan("") : column.value(row));
    return {{table.rows, table.columns.size()}, false, std::move(values)};
}

} // namespace

std::vector<FileFormat> writableFormats(Kind kind) {
    std::vector<FileFormat> writable;
    for (const Format* format : formats())
        if (includes(format->writes, kind))
            writable.push_back({Text::tr(format->label), format->written(), format->abilities});
    return writable;
}

std::vector<FileFormat> writableFormats(const Source& source) {
    std::vector<FileFormat> writable = writableFormats(source.kind());
    if (const QString own = resultExtension(source); writerFor(source.kind(), '.' + own) == nullptr)
        writable.insert(writable.begin(),
                        {Text::tr("As the source"), {own}, source.original->format.abilities});
    return writable;
}

void checkWritable(Kind kind, const QString& path) {
    if (writerFor(kind, path))
        return;
    QStringList extensions;
    for (const FileFormat& format : writableFormats(kind))
        extensions << '.' + format.extensions.front();
    const QString content = kind == Kind::Signal  ? Text::tr("a signal")
                            : kind == Kind::Image ? Text::tr("an image")
                                                  : Text::tr("strokes");
    throw UsageError("%1: the extension names no format that can hold %2; use one of %3", path,
                     content, extensions.join(", "));
}

void checkWritable(const Source& source, const QString& path, const WriteOptions& options) {
    const Format* format = writerFor(source, path);
    if (format == nullptr)
        return checkWritable(source.kind(), path);
    const auto need = [&](bool isAsked, unsigned ability, const QString& what) {
        if (isAsked && (format->abilities & ability) == 0)
            throw UsageError("%1: this format has no %2", path, what);
    };
    need(options.depth != 0, ChoosesDepth, Text::tr("choice of depth"));
    need(options.depth == WriteOptions::floatDepth, HoldsFloats, Text::tr("floats"));
    need(options.depth == 24 && source.kind() == Kind::Image, 0,
         Text::tr("24-bit samples; depth counts the bits of one channel"));
    need(options.compression != WriteOptions::Compression::Source, ChoosesCompression,
         Text::tr("choice of compression"));
    need(options.quality != 0, ChoosesQuality | ChoosesCompression, Text::tr("choice of quality"));
    need(options.bitRate != 0, ChoosesBitRate, Text::tr("choice of bit rate"));
    if (options.removed && source.kind() == Kind::Strokes)
        throw UsageError("strokes have no removed part");
}

void writeData(const Data& data, const QString& path, Progress& progress) {
    checkWritable(kindOf(data), path);
    writerFor(kindOf(data), path)->write(data, {path}, progress);
}

Metadata metadataOf(const Source& source) {
    const Original* original = source.original.get();
    const std::optional<Input> input = original != nullptr && original->format.describe != nullptr
                                           ? original->open()
                                           : std::nullopt;
    return input ? original->format.describe(*input, readingOf(source)) : Metadata();
}

void writeResult(const Source& source, const Data& result, const Kept& kept,
                 const WriteOptions& options, const QString& path, Progress& progress) {
    checkWritable(source, path, options);
    const Format& format = *writerFor(source, path);
    const std::optional<Input> input = source.original ? source.original->open() : std::nullopt;
    if (source.original && !input)
        progress.warn("%1 has changed or gone since it was opened, so the result has its samples "
                      "but none of its metadata or layout; open it again to keep them",
                      QFileInfo(source.original->path).fileName());
    // Sound has a full scale and no unit, so it goes back to its file's.
    const auto* signal = std::get_if<Signal>(&result);
    const bool isSound = (format.abilities & HoldsSoundTags) != 0;
    const bool isRescaled = signal != nullptr && isCalibrated(*signal);
    const bool hasRows = (format.abilities & HoldsRows) != 0;
    std::optional<Data> changed;
    if (signal != nullptr && kept.samples && !hasRows)
        changed = cropped(*signal, kept.samples->first, kept.samples->second);
    if (isRescaled && isSound)
        uncalibrate(std::get<Signal>(changed ? *changed : changed.emplace(result)));
    const Data& written = changed ? *changed : result;

    const bool isOwn = input && source.original->format.write == format.write && !kept.samples &&
                       (!isRescaled || isSound);
    Output output{path, options, metadataOf(source), &source, isOwn ? &*input : nullptr,
                  kept, nullptr, readingOf(source)};
    for (auto& [key, value] : output.metadata.soundTags)
        if (kept.samples && key == timeReferenceKey)
            value = QString::number(value.toULongLong() + kept.samples->first);
    if (isOwn && isUntouched(written, output)) {
        AtomicFile file(path);
        file.write(std::as_bytes(std::span(input->bytes())), progress);
        file.commit();
        return;
    }
    const bool takesRows = input && (isOwn || hasRows);
    const std::optional<Input> table =
        takesRows ? tableOf(*input, source.original->format, output.reading) : std::nullopt;
    output.table = table                                                        ? &*table
                   : takesRows && source.original->format.write == writeAsTable ? &*input
                                                                                : nullptr;
    Metadata& metadata = output.metadata;
    if (output.table != nullptr && !isOwn)
        metadata.others.removeIf(isInPlainTable);
    // A picture of a drawing shows its text.
    if (kindOf(written) == Kind::Strokes && QStringList{"pdf", "png"}.contains(extensionOf(path)))
        metadata.others.removeAll(Text::tr("text"));
    if (options.stripsPersonal)
        metadata = withoutPersonal(std::move(metadata));
    if (const auto* image = std::get_if<Image>(&written);
        image != nullptr && (format.abilities & HoldsExif) != 0) {
        if (!output.copiesOriginal() && (format.abilities & HoldsTexts) == 0)
            moveTextsToExif(metadata);
        correctTags(metadata, *image, image->rectangle() != output.before<Image>().rectangle(),
                    output.isRecalibrated());
    }
    format.write(written, output, progress);
    if (path != "-" && !isOwn)
        warnOfLost(namesOfUnheld(metadata, format.abilities) + metadata.others, progress);
}

QString resultExtension(const Source& source) {
    const QString path = source.original ? source.original->path : source.path;
    if (!extensionOf(path).isEmpty() && writerFor(source, path) != nullptr)
        return extensionOf(path);
    const bool isSound =
        source.kind() == Kind::Signal && std::get<Signal>(source.data).audioFormat != 0;
    if (source.original && source.original->format.known().contains("sigmf"))
        return "sigmf-meta";
    if (isSound || (source.original && source.original->format.known().contains("ods")))
        return isSound ? "wav" : "xlsx";
    return source.kind() == Kind::Image && path.isEmpty()
               ? "png"
               : writableFormats(source.kind()).front().extensions.front();
}

void writeReport(const Report& report, const QString& path, Job& job, const FigureStyle& style) {
    const QString extension = extensionOf(path);
    if (path == "-" || extension == "csv" || extension == "tsv")
        writeTable(tableOf(report), path, job);
    else if (extension == "npy")
        writeNpy(report.array ? report.array() : matrixOf(tableOf(report)), path);
    else if (report.array && (extension == "tif" || extension == "tiff"))
        writeFloatTiff(report.array(), report.settings, report.binSize, path);
    else if (report.picture && extension == "png" && style == FigureStyle())
        writePicture(report.picture(), path);
    else if (report.figure && isFigurePath(path))
        writeFigure(style.applyTo(report.figure(), job), path);
    else
        throw UsageError("%1: this can be written as .csv, .tsv, .npy%2%3", path,
                         report.array ? ", .tif" : "", report.figure ? ", .png, .svg, .pdf" : "");
}

} // namespace phasor
