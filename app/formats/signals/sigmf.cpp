#include "app/formats/signals/sigmf.h"

#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/archive.h"
#include "app/formats/datasets.h"
#include "app/formats/format.h"
#include "app/formats/json_text.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/raw.h"
#include "app/formats/text/encoding.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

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
        throw Error("'%1' in the SigMF metadata is not a positive number", key);
    return number;
}

QJsonValue parseSigmfMeta(std::string_view bytes) {
    const Utf8Text text(bytes);
    std::string_view rest = text.view();
    QJsonValue meta = takeJson(rest);
    if (!std::as_const(meta)["global"].isObject())
        throw Error("the SigMF metadata has no 'global' object");
    return meta;
}

Signal decodeSigmf(const QJsonValue& meta, const Input& input, std::string_view samples,
                   const QString& rawType, Progress& progress) {
    const QJsonValue global = meta["global"];
    const QString typeName = rawType.isEmpty() ? global["core:datatype"].toString() : rawType;
    const auto type = RawType::named(typeName);
    if (!type)
        throw Error("'%1' is not a SigMF datatype; give one with --raw-type", typeName.left(40));

    const QJsonArray captures = meta["captures"].toArray();
    for (qsizetype i = 1; i < captures.size(); ++i) {
        if (sigmfNumber(captures[i], "core:header_bytes", 0) > 0)
            throw Error(
                "headers between SigMF captures are not supported; extract the samples first");
        if (captures[i]["core:frequency"] != captures[0]["core:frequency"])
            progress.warn("the captures were joined although their centre frequencies differ");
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
    if (const double centre = sigmfNumber(captures.at(0), "core:frequency", 0);
        centre > 0 && signal.isComplex())
        signal.centre = centre;
    return signal;
}

/// Given the path of either of its two files. `rawType`, if not empty, overrides the datatype.
Signal readSigmf(const QString& path, const QString& rawType, Progress& progress) {
    const QString metaPath =
        extensionOf(path) == "sigmf-meta" ? path : siblingPath(path, "sigmf-meta");
    if (!QFileInfo::exists(metaPath))
        throw Error("its metadata, %1, is missing; put it beside the samples or give --raw-type",
                    QFileInfo(metaPath).fileName());
    const QJsonValue meta = parseSigmfMeta(Input::open(metaPath).bytes());
    // Only the name is used, so that metadata cannot point outside its own folder.
    const QString dataset = QFileInfo(meta["global"]["core:dataset"].toString()).fileName();
    const QString dataPath = metaPath != path    ? path
                             : dataset.isEmpty() ? siblingPath(path, "sigmf-data")
                                                 : QFileInfo(path).dir().filePath(dataset);
    if (!QFileInfo::exists(dataPath))
        throw Error("its samples, %1, are missing; put them beside the metadata",
                    QFileInfo(dataPath).fileName());
    const Input input = Input::open(dataPath);
    return decodeSigmf(meta, input, input.bytes(), rawType, progress);
}

/// The name of one of an archive's recordings, without the extensions of its two files.
QString pickRecording(const Archive& archive, const ReadOptions& options, Progress& progress) {
    QStringList stems;
    std::vector<Dataset> datasets;
    for (const Archive::Member& member : archive.members())
        if (member.name.endsWith(".sigmf-data") &&
            archive.has(siblingPath(member.name, "sigmf-meta")))
            stems << member.name.chopped(11);
    stems.sort();
    for (const QString& stem : std::as_const(stems))
        datasets.push_back(
            {QFileInfo(stem).fileName(),
             std::ranges::find(archive.members(), stem + ".sigmf-data", &Archive::Member::name)
                 ->size});
    if (stems.isEmpty())
        throw Error("the archive is truncated, or holds no .sigmf-meta file with its samples");
    return stems[static_cast<qsizetype>(pickDataset(datasets, options, progress))];
}

Signal readSigmfArchive(const Input& input, const ReadOptions& options, Progress& progress) {
    const Archive archive(input, progress);
    const QString stem = pickRecording(archive, options, progress);
    const Input samples(archive.content(stem + ".sigmf-data"));
    return decodeSigmf(parseSigmfMeta(viewOf(archive.content(stem + ".sigmf-meta"))), samples,
                       samples.bytes(), options.rawType, progress);
}

Claim claimSigmf(const Input& input, const ReadOptions& options) {
    if (input.extension() == "sigmf-meta" ||
        (input.extension() == "sigmf-data" && options.rawType.isEmpty()))
        return Claim::Name;
    if (archiveFormat.claim(input, options) == Claim::None)
        return Claim::None;
    const bool isTar = input.has("ustar", 257);
    return input.extension() == "sigmf" || input.path().contains(".sigmf.") ||
                   isZipWith(input, ".sigmf-meta") ||
                   (isTar &&
                    input.bytes().substr(0, 1 << 16).find(".sigmf-") != std::string_view::npos)
               ? Claim::Signature
               : Claim::None;
}

Data readRecording(const Input& input, const ReadOptions& options, Progress& progress) {
    if (input.extension().startsWith("sigmf-") && !input.isMapped())
        throw Error("a SigMF recording is two files; unpack both, and open either");
    Signal signal = input.extension().startsWith("sigmf-")
                        ? readSigmf(input.path(), options.rawType, progress)
                        : readSigmfArchive(input, options, progress);
    keepChannels(signal, options.channels);
    return signal;
}

/// Of a recording that was opened by either of its files, or as an archive.
QJsonObject metaOf(const Input& input, const ReadOptions& options) try {
    if (input.extension() == "sigmf-data")
        return parseSigmfMeta(Input::open(siblingPath(input.path(), "sigmf-meta")).bytes())
            .toObject();
    if (input.extension() == "sigmf-meta")
        return parseSigmfMeta(input.bytes()).toObject();
    const Archive archive(input);
    Progress silent;
    return parseSigmfMeta(
               viewOf(archive.content(pickRecording(archive, options, silent) + ".sigmf-meta")))
        .toObject();
} catch (const Error&) {
    return {};
}

Metadata describeSigmf(const Input& input, const ReadOptions& options) {
    const QJsonValue meta = metaOf(input, options);
    Metadata metadata;
    for (const auto& [key, tag] :
         {std::pair("core:author", "ARTIST"), std::pair("core:description", "COMMENT"),
          std::pair("core:license", "LICENSE")})
        if (meta["global"][key].isString())
            metadata.soundTags.emplace_back(tag, meta["global"][key].toString());
    if (meta["captures"][0].toObject().size() > 1 || meta["captures"].toArray().size() > 1)
        metadata.others << Text::tr("captures");
    if (!meta["annotations"].toArray().isEmpty())
        metadata.others << Text::tr("annotations");
    return metadata;
}

/// Without what told where in the old file the samples lay, nor what the options leave out.
QJsonObject carriedMeta(const Output& output, Progress& progress) {
    QJsonObject meta =
        output.original != nullptr ? metaOf(*output.original, output.reading) : QJsonObject();
    if (output.original != nullptr && meta.isEmpty())
        warnOfLost({Text::tr("metadata, whose file has gone")}, progress);
    static const QRegularExpression layout("^core:(dataset|header_bytes|trailing_bytes)$");
    static const QRegularExpression impersonal(
        "^core:(datatype|sample_|version|license|num_|offset|freq|global_index|sha512)");
    const auto cleaned = [&](QJsonObject object) {
        for (const QString& key : object.keys())
            if (key.contains(layout) ||
                (output.options.stripsPersonal && !key.contains(impersonal)))
                object.remove(key);
        return object;
    };
    meta["global"] = cleaned(meta["global"].toObject());
    for (const char* list : {"captures", "annotations"}) {
        QJsonArray kept;
        for (const auto& item : meta[list].toArray())
            kept.append(cleaned(item.toObject()));
        meta[list] = kept;
    }
    if (meta["captures"].toArray().isEmpty())
        meta["captures"] = QJsonArray{QJsonObject{{"core:sample_start", 0}}};
    return meta;
}

void writeSigmf(const Signal& signal, const Output& output, Progress& progress) {
    const QString& path = output.path;
    QJsonObject meta = carriedMeta(output, progress);
    QJsonObject global = meta["global"].toObject();
    const bool isScaled = signal.isComplex() || signal.audioFormat != 0;
    const bool keepsType = isScaled || isFloating(signal.storedType);
    RawType type{keepsType ? signal.storedType : SampleType::Float32, signal.isComplex()};
    const std::size_t bits = 8 * bytesPerSample(type.type);
    if (const auto own = RawType::named(global["core:datatype"].toString());
        own && own->type == type.type && own->complex == type.complex)
        type = *own;
    else
        global["core:datatype"] = QString(type.complex ? "c%1%2%3" : "r%1%2%3")
                                      .arg(numpyName(type.type)[0])
                                      .arg(bits)
                                      .arg(bits > 8 ? "_le" : "");
    if (signal.channels.size() > 1 || global.contains("core:num_channels") ||
        output.original == nullptr)
        global["core:num_channels"] = static_cast<int>(signal.channels.size());
    if (signal.centre && output.original == nullptr)
        meta["captures"] =
            QJsonArray{QJsonObject{{"core:sample_start", 0}, {"core:frequency", *signal.centre}}};
    if (!global.contains("core:version"))
        global["core:version"] = "1.0.0";
    if (signal.rate && signal.axisUnit == "s")
        global["core:sample_rate"] = *signal.rate;

    // Whoever names one file of a pair has not agreed to lose a lone file of the other's name.
    if (const QString partner = withSigmfPartner(path).last();
        QFileInfo::exists(partner) && !QFileInfo::exists(path))
        throw Error(
            "%1: the recording also needs the name %2, which another file has. Choose another name",
            path, QFileInfo(partner).fileName());
    AtomicFile metaFile(siblingPath(path, "sigmf-meta"));
    AtomicFile dataFile(siblingPath(path, "sigmf-data"));
    QCryptographicHash checksum(QCryptographicHash::Sha512);
    writeRawSamples(signal, type, dataFile, progress,
                    global.contains("core:sha512") ? &checksum : nullptr);
    if (global.contains("core:sha512"))
        global["core:sha512"] = QString(checksum.result().toHex());
    meta["global"] = global;
    metaFile.write(viewOf(QJsonDocument(meta).toJson()));
    dataFile.commit();
    metaFile.commit();
}

} // namespace

QStringList withSigmfPartner(const QString& path) {
    if (extensionOf(path) == "sigmf-meta")
        return {path, siblingPath(path, "sigmf-data")};
    if (extensionOf(path) == "sigmf-data")
        return {path, siblingPath(path, "sigmf-meta")};
    return {path};
}

extern const Format sigmfFormat{PHASOR_LABEL("SigMF recording"),
                                "sigmf-meta sigmf-data",
                                ForSignals,
                                claimSigmf,
                                readRecording,
                                writing<Signal, writeSigmf>,
                                "sigmf",
                                0,
                                describeSigmf};

} // namespace phasor
