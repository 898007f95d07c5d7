#include "app/document/project/project.h"

#include "app/data/field_json.h"
#include "app/document/project/data_json.h"
#include "app/formats/fingerprint.h"
#include "app/formats/original.h"
#include "app/formats/read.h"
#include "app/formats/read_options.h"
#include "app/formats/signals/sigmf.h"
#include "app/pipeline/recipe_file.h"

#include <QDir>
#include <QFileInfo>

namespace phasor {
namespace {

constexpr JsonFormat projectFormat{"project", 2};

QJsonObject sourceToJson(const Source& source, const QDir& folder) {
    ReadOptions options = source.options;
    QJsonObject json{{"kind", kindName(source.kind())}};
    // With its file gone, the project is all that can keep the data.
    const bool keepsData = !QFileInfo(source.path).isFile() || source.kind() == Kind::Strokes;
    const Original* original = source.original.get();
    const bool keepsFile = keepsData && original != nullptr && !original->bytes.isEmpty() &&
                           withSigmfPartner(original->path).size() == 1;
    if (keepsFile)
        options.dataset = original->dataset;
    if (keepsFile)
        json["file"] = QJsonObject{{"name", QFileInfo(original->path).fileName()},
                                   {"content", QString::fromLatin1(original->bytes.toBase64())}};
    if (keepsData && (!keepsFile || source.kind() == Kind::Strokes))
        json["data"] = dataToJson(source.data);
    json["options"] = fieldsToJson(walkOf(options));
    if (!source.path.isEmpty()) {
        const QFileInfo file(source.path);
        json["path"] = folder.relativeFilePath(file.absoluteFilePath());
        json["absolute_path"] = file.absoluteFilePath();
        if (file.exists())
            json["bytes"] = file.size();
        if (!source.fingerprint.isEmpty())
            json["content"] = source.fingerprint;
    }
    return json;
}

/// The likely places that hold a file of the source's name.
QStringList placesOf(const QJsonObject& json, const QDir& folder) {
    const QString relative = json["path"].toString();
    QStringList places;
    for (const QString& candidate :
         {folder.absoluteFilePath(relative), json["absolute_path"].toString(),
          folder.absoluteFilePath(QFileInfo(relative).fileName())})
        if (!relative.isEmpty() && QFileInfo(candidate).isFile())
            places << QDir::cleanPath(candidate);
    places.removeDuplicates();
    return places;
}

/// The place with the source's content, failing that the first, and empty if there is none.
QString findSource(const QJsonObject& json, const QDir& folder) {
    const QStringList places = placesOf(json, folder);
    for (const QString& place : places)
        if (places.size() > 1 && json["content"] == fingerprintOf(place))
            return place;
    return places.value(0);
}

Source sourceFromJson(const QJsonObject& json, const QString& projectPath,
                      const QString& movedSource, Progress& progress) {
    const Kind kind = parseKind(json["kind"].toString());
    ReadOptions options;
    if (json.contains("options"))
        fieldsFromJson(json["options"], "options", walkOf(options));
    const QString path =
        movedSource.isEmpty() ? findSource(json, QFileInfo(projectPath).dir()) : movedSource;
    if (json.contains("data") || json.contains("file")) {
        Source held{.options = options};
        if (json.contains("file"))
            held = readSourceFromBytes(
                QByteArray::fromBase64(json["file"]["content"].toString().toLatin1()), options,
                progress, json["file"]["name"].toString());
        if (json.contains("data") || held.kind() != kind)
            held.data = dataFromJson(kind, json["data"].toObject());
        held.path = kind == Kind::Strokes ? path : QString();
        return held;
    }
    if (json["path"].toString().isEmpty())
        throw Error("the project names no source and holds no data");
    if (path.isEmpty())
        throw MissingSource(projectPath, json["absolute_path"].toString(json["path"].toString()));

    Source source = readSource(path, options, progress);
    if (source.kind() != kind)
        throw Error("the project is for %1 data, but %2 holds %3 data", kindName(kind), path,
                    kindName(source.kind()));
    if (json.contains("content")
            ? json["content"] != source.fingerprint
            : json["bytes"].toInteger(QFileInfo(path).size()) != QFileInfo(path).size())
        source.warnings << Text::tr("%1 has changed since the project was saved",
                                    QFileInfo(path).fileName());
    return source;
}

} // namespace

MissingSource::MissingSource(const QString& projectPath, const QString& sourcePath)
    : Error("%1: its source, %2, is no longer there. Put it beside the project", projectPath,
            sourcePath),
      m_sourcePath(sourcePath) {}

bool isProjectPath(const QString& path) {
    return QFileInfo(path).suffix().compare(projectExtension, Qt::CaseInsensitive) == 0;
}

void writeProject(const Source& source, const Recipe& recipe, const QJsonObject& view,
                  const QString& title, const QString& path) {
    const QJsonObject content{{"source", sourceToJson(source, QFileInfo(path).absoluteDir())},
                              {"recipe", recipeToJson(recipe)},
                              {"view", view},
                              {"title", title}};
    writeFileAtomically(path, versionedJson(projectFormat, content));
}

Project readProject(const QString& path, Progress& progress, const QString& movedSource) {
    try {
        const QString fingerprint = fingerprintOf(path);
        const auto [content, version] = readVersionedJson(projectFormat, path);
        const SavedRecipe saved(content["recipe"].toObject(), version);
        QJsonObject origin = content["source"].toObject();
        if (version == 1)
            origin["options"] = readOptionsFromFormat1(origin["options"].toObject());
        Source source = sourceFromJson(origin, path, movedSource, progress);
        Recipe recipe = saved.forKind(source.kind());
        return {std::move(source), std::move(recipe), content["view"].toObject(),
                content["title"].toString(), fingerprint};
    } catch (const MissingSource&) {
        throw;
    } catch (const Error& error) {
        throw Error(path + ": " + messageOf(error));
    }
}

QStringList filesBehind(const QString& path) {
    QStringList files = withSigmfPartner(path);
    if (!isProjectPath(path))
        return files;
    try {
        const QJsonObject content = readVersionedJson(projectFormat, path).content;
        for (const QString& source : placesOf(content["source"].toObject(), QFileInfo(path).dir()) +
                                         content["view"]["other_files"].toVariant().toStringList())
            files << withSigmfPartner(source);
    } catch (const Error&) {
        // Whoever reads the project will report it.
    }
    return files;
}

Project readWork(const QString& path, const ReadOptions& options, Progress& progress) {
    if (!isProjectPath(path))
        return {.source = readSource(path, options, progress), .title = QFileInfo(path).fileName()};
    if (options != ReadOptions())
        throw Error("%1: a project says how its source is read, so it takes no options for reading",
                    path);
    return readProject(path, progress);
}

} // namespace phasor
