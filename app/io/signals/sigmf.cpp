#include "app/io/signals/sigmf.h"

#include "app/data/numbers.h"
#include "app/io/atomic_file.h"
#include "app/io/json_text.h"
#include "app/io/limits.h"
#include "app/io/signals/raw.h"
#include "app/io/text/encoding.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace phasor {
namespace {

QString siblingPath(const QString& path, const char* extension) {
    return path.left(path.lastIndexOf('.') + 1) + extension;
}

/// Some writers put numbers in quotes.
double sigmfNumber(const QJsonValue& object, const char* key, double fallback) {
    const QJsonValue value = object[key];
    if (value.isUndefined() || value.isNull())
        return fallback;
    const double number =
        value.isString() ? parseNumber(value.toString()).value_or(-1) : value.toDouble(-1);
    if (number < 0 || number > 1e18)
        throw Error(Text::tr("'%1' in the SigMF metadata is not a positive number").arg(key));
    return number;
}

QJsonValue parseSigmfMeta(std::string_view bytes) {
    const Utf8Text text(bytes);
    QJsonValue meta = parseJson(text.view());
    if (!std::as_const(meta)["global"].isObject())
        throw Error(Text::tr("the SigMF metadata has no 'global' object"));
    return meta;
}

Signal decodeSigmf(const QJsonValue& meta, const Input& input, std::string_view samples,
                   const QString& rawType, Progress& progress) {
    const QJsonValue global = meta["global"];
    const QString typeName = rawType.isEmpty() ? global["core:datatype"].toString() : rawType;
    const auto type = RawType::named(typeName);
    if (!type)
        throw Error(Text::tr("'%1' is not a SigMF datatype; give one with --raw-type")
                        .arg(typeName.left(40)));

    const QJsonArray captures = meta["captures"].toArray();
    for (qsizetype i = 1; i < captures.size(); ++i) {
        if (sigmfNumber(captures[i], "core:header_bytes", 0) > 0)
            throw Error(Text::tr(
                "headers between SigMF captures are not supported; extract the samples first"));
        if (captures[i]["core:frequency"] != captures[0]["core:frequency"])
            progress.warn(
                Text::tr("the captures were joined although their centre frequencies differ"));
    }
    const double header = sigmfNumber(captures.at(0), "core:header_bytes", 0);
    const double trailer = sigmfNumber(global, "core:trailing_bytes", 0);
    checkFileHolds(header + trailer, samples.size());
    samples.remove_prefix(static_cast<std::size_t>(header));
    samples.remove_suffix(static_cast<std::size_t>(trailer));

    const double channels = std::max(1.0, sigmfNumber(global, "core:num_channels", 1));
    Signal signal = readRaw(input, samples, *type, static_cast<std::size_t>(channels), progress);
    if (const double rate = sigmfNumber(global, "core:sample_rate", 0); rate > 0)
        signal.rate = rate;
    return signal;
}

/// The first member of a tar archive whose name ends as given.
std::string_view tarMember(std::string_view archive, std::string_view ending) {
    constexpr std::size_t block = 512;
    while (archive.size() >= block && archive.front() != '\0') {
        const std::string_view name = archive.substr(0, archive.substr(0, 100).find('\0'));
        const QByteArray octal(QByteArray(archive.data() + 124, 12).constData());
        const std::size_t size = octal.trimmed().toULongLong(nullptr, 8);
        const bool isFile = archive[156] == '0' || archive[156] == '\0';
        archive.remove_prefix(block);
        checkFileHolds(static_cast<double>(size), archive.size());
        if (isFile && name.ends_with(ending))
            return archive.substr(0, size);
        archive.remove_prefix(std::min(archive.size(), (size + block - 1) / block * block));
    }
    throw Error(Text::tr("the archive holds no %1 file; unpack it and open what it holds")
                    .arg(toQString(ending)));
}

} // namespace

Signal readSigmf(const QString& path, const QString& rawType, Progress& progress) {
    const QString metaPath =
        extensionOf(path) == "sigmf-meta" ? path : siblingPath(path, "sigmf-meta");
    if (!QFileInfo::exists(metaPath))
        throw Error(
            Text::tr("its metadata, %1, is missing; put it beside the samples or give --raw-type")
                .arg(QFileInfo(metaPath).fileName()));
    const QJsonValue meta = parseSigmfMeta(Input::open(metaPath).bytes());
    // Only the name is used, so that metadata cannot point outside its own folder.
    const QString dataset = QFileInfo(meta["global"]["core:dataset"].toString()).fileName();
    const QString dataPath = metaPath != path    ? path
                             : dataset.isEmpty() ? siblingPath(path, "sigmf-data")
                                                 : QFileInfo(path).dir().filePath(dataset);
    if (!QFileInfo::exists(dataPath))
        throw Error(Text::tr("its samples, %1, are missing; put them beside the metadata")
                        .arg(QFileInfo(dataPath).fileName()));
    const Input input = Input::open(dataPath);
    return decodeSigmf(meta, input, input.bytes(), rawType, progress);
}

Signal readSigmfArchive(const Input& input, Progress& progress) {
    const QJsonValue meta = parseSigmfMeta(tarMember(input.bytes(), ".sigmf-meta"));
    return decodeSigmf(meta, input, tarMember(input.bytes(), ".sigmf-data"), {}, progress);
}

void writeSigmf(const Signal& signal, const QString& path, Progress& progress) {
    const bool isScaled = signal.isComplex() || signal.audioFormat != 0;
    const bool keepsType = isScaled || isFloating(signal.storedType);
    const RawType type{keepsType ? signal.storedType : SampleType::Float32, signal.isComplex()};
    const std::size_t bits = 8 * bytesPerSample(type.type);
    QJsonObject global{{"core:datatype", QString(type.complex ? "c%1%2%3" : "r%1%2%3")
                                             .arg(numpyName(type.type)[0])
                                             .arg(bits)
                                             .arg(bits > 8 ? "_le" : "")},
                       {"core:num_channels", static_cast<int>(signal.channels.size())},
                       {"core:version", "1.0.0"}};
    if (signal.rate && signal.axisUnit == "s")
        global["core:sample_rate"] = *signal.rate;
    const QJsonObject meta{{"global", global},
                           {"captures", QJsonArray{QJsonObject{{"core:sample_start", 0}}}},
                           {"annotations", QJsonArray()}};

    // Whoever names one file of a pair has not agreed to lose a lone file of the other's name.
    if (const QString partner = withSigmfPartner(path).last();
        QFileInfo::exists(partner) && !QFileInfo::exists(path))
        throw Error(Text::tr("%1: the recording also needs the name %2, which another file has. "
                             "Choose another name")
                        .arg(path, QFileInfo(partner).fileName()));
    AtomicFile metaFile(siblingPath(path, "sigmf-meta"));
    AtomicFile dataFile(siblingPath(path, "sigmf-data"));
    metaFile.write(viewOf(QJsonDocument(meta).toJson()));
    writeRawSamples(signal, type, dataFile, progress);
    dataFile.commit();
    metaFile.commit();
}

QStringList withSigmfPartner(const QString& path) {
    if (extensionOf(path) == "sigmf-meta")
        return {path, siblingPath(path, "sigmf-data")};
    if (extensionOf(path) == "sigmf-data")
        return {path, siblingPath(path, "sigmf-meta")};
    return {path};
}

} // namespace phasor
