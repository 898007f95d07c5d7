#include "app/project/project.h"

#include "app/io/atomic_file.h"
#include "app/io/fingerprint.h"
#include "app/io/read.h"
#include "app/io/signals/sigmf.h"
#include "app/project/data_json.h"
#include "app/project/options_json.h"
#include "app/recipe/recipe_file.h"
#include "app/recipe/versioned_json.h"

#include <QDir>
#include <QFileInfo>

namespace phasor {
namespace {

constexpr JsonFormat projectFormat{"project", 1};

QJsonObject sourceToJson(const Source& source, const QDir& folder) {
    QJsonObject json{{"kind", kindName(source.kind())}};
    // With its file gone, the project is all that can keep the data.
    if (!QFileInfo(source.path).isFile() || source.kind() == Kind::Strokes)
        json["data"] = dataToJson(source.data);
    if (!source.path.isEmpty()) {
        const QFileInfo file(source.path);
        json["path"] = folder.relativeFilePath(file.absoluteFilePath());
        json["absolute_path"] = file.absoluteFilePath();
        json["options"] = optionsToJson(source.options);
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
    const Kind kind = kindFromJson(json["kind"]);
    const ReadOptions options = optionsFromJson(json["options"].toObject());
    const QString path =
        movedSource.isEmpty() ? findSource(json, QFileInfo(projectPath).dir()) : movedSource;
    if (json.contains("data"))
        return {dataFromJson(kind, json["data"].toObject()),
                kind == Kind::Strokes ? path : QString(), options};
    if (json["path"].toString().isEmpty())
        throw Error(Text::tr("the project names no source and holds no data"));
    if (path.isEmpty())
        throw MissingSource(projectPath, json["absolute_path"].toString(json["path"].toString()));

    Source source = readSource(path, options, progress);
    if (source.kind() != kind)
        throw Error(Text::tr("the project is for %1 data, but %2 holds %3 data")
                        .arg(kindName(kind), path, kindName(source.kind())));
    if (json.contains("content")
            ? json["content"] != source.fingerprint
            : json["bytes"].toInteger(QFileInfo(path).size()) != QFileInfo(path).size())
        source.warnings << Text::tr("%1 has changed since the project was saved")
                               .arg(QFileInfo(path).fileName());
    return source;
}

} // namespace

MissingSource::MissingSource(const QString& projectPath, const QString& sourcePath)
    : Error(Text::tr("%1: its source, %2, is no longer there. Put it beside the project")
                .arg(projectPath, sourcePath)),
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
        const QJsonObject content = readVersionedJson(projectFormat, path);
        Recipe recipe = recipeFromJson(content["recipe"].toObject());
        Source source = sourceFromJson(content["source"].toObject(), path, movedSource, progress);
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
        const QJsonObject content = readVersionedJson(projectFormat, path);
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
        throw Error(
            Text::tr(
                "%1: a project says how its source is read, so it takes no options for reading")
                .arg(path));
    return readProject(path, progress);
}

} // namespace phasor
