#include "app/io/write.h"

#include "app/io/arrays/npy_data.h"
#include "app/io/csv_export.h"
#include "app/io/images/codecs.h"
#include "app/io/signals/audio.h"
#include "app/io/signals/raw.h"
#include "app/io/signals/sigmf.h"
#include "app/io/strokes/png_writer.h"
#include "app/io/strokes/svg_writer.h"

namespace phasor {
namespace {

using WriteFunction = std::function<void(const Data&, const QString&, Progress&)>;

struct Writer {
    FileFormat format;
    WriteFunction write;
};

template <class Content>
WriteFunction taking(void (*write)(const Content&, const QString&, Progress&)) {
    return [write](const Data& data, const QString& path, Progress& progress) {
        write(std::get<Content>(data), path, progress);
    };
}

void writeAsTable(const Data& data, const QString& path, Progress& progress) {
    writeTable(tableOf(data, progress), path, progress);
}

std::vector<Writer> writersFor(Kind kind) {
    const Writer table{{Text::tr("Table"), {"csv", "tsv", "txt", "dat"}}, writeAsTable};
    switch (kind) {
    case Kind::Signal:
        return {table,
                {{Text::tr("WAV audio"), {"wav"}}, taking(writeAudio)},
                {{Text::tr("FLAC audio"), {"flac"}}, taking(writeAudio)},
                {{Text::tr("AIFF audio"), {"aiff", "aif"}}, taking(writeAudio)},
                {{Text::tr("Ogg audio"), {"ogg", "opus"}}, taking(writeAudio)},
                {{Text::tr("MP3 audio"), {"mp3"}}, taking(writeAudio)},
                {{Text::tr("Other audio"), {"caf", "w64", "au"}}, taking(writeAudio)},
                {{Text::tr("NumPy array"), {"npy"}}, taking(writeSignalNpy)},
                {{Text::tr("SigMF recording"), {"sigmf-meta", "sigmf-data"}}, taking(writeSigmf)},
                {{Text::tr("Raw IQ"), {"cf32", "cfile", "cs16", "cs8", "cu8"}}, taking(writeRaw)}};
    case Kind::Image:
        return {{{Text::tr("TIFF image"), {"tif", "tiff"}}, taking(writeTiff)},
                {{Text::tr("PNG image"), {"png"}}, taking(writePng)},
                {{Text::tr("JPEG image"), {"jpg", "jpeg"}}, taking(writeJpeg)},
                {{Text::tr("WebP image (lossless)"), {"webp"}}, taking(writeWebp)},
                {{Text::tr("BMP image"), {"bmp"}}, taking(writeBmp)},
                {{Text::tr("PNM image"), {"pnm", "pgm", "ppm", "pfm"}}, taking(writePnm)},
                {{Text::tr("NumPy array"), {"npy"}}, taking(writeImageNpy)},
                table};
    case Kind::Strokes:
        break;
    }
    return {table,
            {{Text::tr("SVG drawing"), {"svg"}}, taking(writeStrokesSvg)},
            {{Text::tr("PNG picture"), {"png"}}, taking(writeStrokesPng)}};
}

WriteFunction writerFor(Kind kind, const QString& path) {
    if (path == "-")
        return writeAsTable;
    for (const Writer& writer : writersFor(kind))
        if (writer.format.extensions.contains(extensionOf(path)))
            return writer.write;
    return {};
}

} // namespace

std::vector<FileFormat> writableFormats(Kind kind) {
    std::vector<FileFormat> formats;
    for (const Writer& writer : writersFor(kind))
        formats.push_back(writer.format);
    return formats;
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
    throw UsageError(Text::tr("%1: the extension names no format that can hold %2; use one of %3")
                         .arg(path, content, extensions.join(", ")));
}

void writeData(const Data& data, const QString& path, Progress& progress) {
    checkWritable(kindOf(data), path);
    writerFor(kindOf(data), path)(data, path, progress);
}

QString resultExtension(Kind kind, const QString& inputPath) {
    if (inputPath != "-" && writerFor(kind, inputPath))
        return extensionOf(inputPath);
    return kind == Kind::Image && inputPath.isEmpty()
               ? "png"
               : writableFormats(kind).front().extensions.front();
}

} // namespace phasor
