#include "app/io/read.h"

#include "app/io/arrays/npy_data.h"
#include "app/io/fingerprint.h"
#include "app/io/format_detection.h"
#include "app/io/images/codecs.h"
#include "app/io/read_options.h"
#include "app/io/signals/audio.h"
#include "app/io/signals/channels.h"
#include "app/io/signals/raw.h"
#include "app/io/signals/sigmf.h"
#include "app/io/text/text_reader.h"
#include "app/io/write.h"

namespace phasor {
namespace {

std::vector<FileFormat> readableFormats() {
    return {{Text::tr("Tables"), {"csv", "tsv", "txt", "dat", "lvm", "asc", "log", "prn"}},
            {Text::tr("Audio"), audioExtensions()},
            {Text::tr("Images"),
             {"png", "jpg", "jpeg", "tif", "tiff", "bmp", "webp", "gif", "pnm", "pbm", "pgm", "ppm",
              "pfm"}},
            {Text::tr("Strokes"), {"svg", "inkml", "xml", "ndjson", "jsonl", "json"}},
            {Text::tr("NumPy arrays"), {"npy"}},
            {Text::tr("SigMF and raw IQ"),
             {"sigmf", "sigmf-meta", "sigmf-data", "cf32", "cfile", "cs16", "cs8", "cu8", "iq"}}};
}

Signal withWantedChannels(Signal signal, const ReadOptions& options) {
    keepChannels(signal, options.channels);
    return signal;
}

Data readByContent(const Input& input, const QString& extension, const ReadOptions& options,
                   Progress& progress) {
    switch (detectFormat(input.bytes(), extension)) {
    case Format::Png:
        return readPng(input, progress);
    case Format::Jpeg:
        return readJpeg(input, progress);
    case Format::Tiff:
        return readTiff(input, progress);
    case Format::Webp:
        return readWebp(input, progress);
    case Format::Bmp:
        return readBmp(input, progress);
    case Format::Gif:
        return readGif(input, progress);
    case Format::Pnm:
        return readPnm(input, progress);
    case Format::Npy:
        return readNpyData(input, options, progress);
    case Format::Audio:
        return readAudio(input, options.channels, progress);
    case Format::Tar:
        return withWantedChannels(readSigmfArchive(input, progress), options);
    case Format::Text:
        break;
    }
    return readText(input, extension, options, progress);
}

Data readFile(const QString& path, const ReadOptions& options, Progress& progress) {
    const Input input = Input::open(path);
    const QString extension = extensionOf(path);
    // Bare samples can start with any bytes, so here the name and the options come first.
    if (extension == "sigmf-meta" || (extension == "sigmf-data" && options.rawType.isEmpty()))
        return withWantedChannels(readSigmf(path, options.rawType, progress), options);
    if (const auto type = options.rawType.isEmpty() ? RawType::ofExtension(extension)
                                                    : RawType::named(options.rawType))
        return withWantedChannels(readRaw(input, input.bytes(), *type, 1, progress), options);
    return readByContent(input, extension, options, progress);
}

Source sourceFrom(const QString& path, const ReadOptions& options, const Progress& progress,
                  const std::function<Data(Progress&)>& read) {
    checkReadOptions(options);
    Progress own{progress.isCancelled, progress.onFraction};
    Data data = namingErrors(path.isEmpty() ? Text::tr("the pasted text") : path,
                             [&] { return finishReading(read(own), options, own); });
    // Some decoders cannot be interrupted, but what they read is no longer wanted either.
    own.checkCancelled();
    return {std::move(data), path, options, own.warnings};
}

} // namespace

Source readSource(const QString& path, const ReadOptions& options, Progress& progress) {
    // Taken first, so that a change during the reading counts as a change.
    const QString fingerprint = fingerprintOf(path, progress);
    Source source = sourceFrom(path, options, progress,
                               [&](Progress& own) { return readFile(path, options, own); });
    source.fingerprint = fingerprint;
    return source;
}

Source readSourceFromText(const QByteArray& text, const ReadOptions& options, Progress& progress) {
    return sourceFrom({}, options, progress,
                      [&](Progress& own) { return readByContent(Input(text), {}, options, own); });
}

QString openFileFilter() {
    const auto filter = [](const QString& description, const QStringList& extensions) {
        return description + " (*." + extensions.join(" *.") + ')';
    };
    QStringList all;
    for (const FileFormat& format : readableFormats())
        all << format.extensions;
    QStringList filters = {filter(Text::tr("Signals, images and strokes"), all)};
    for (const FileFormat& format : readableFormats())
        filters << filter(format.description, format.extensions);
    return filters.join(";;") + ";;" + Text::tr("All files") + " (*)";
}

} // namespace phasor
