#pragma once

#include "app/steps/recipe.h"

#include <QJsonObject>

namespace phasor {

inline constexpr const char* projectExtension = "phasor";

/// A tab's work, as a project file holds it.
struct Project {
    Source source;
    Recipe recipe;
    QJsonObject view;
    QString title;
    QString fingerprint; ///< of the project file as it was read
};

/// The file that a project refers to is not where it was.
class MissingSource : public Error {
public:
    MissingSource(const QString& projectPath, const QString& sourcePath);
    const QString& sourcePath() const { return m_sourcePath; }

private:
    QString m_sourcePath;
};

bool isProjectPath(const QString& path);

/// Writes atomically. A signal or image that came from a file is referred to; strokes, and data
/// whose file is gone or never was, are stored in the project.
void writeProject(const Source& source, const Recipe& recipe, const QJsonObject& view,
                  const QString& title, const QString& path);

/// Looks for the source relative to the project, at its old place, and beside the project, unless
/// `movedSource` says where it is. Throws MissingSource, or an Error that names the file.
Project readProject(const QString& path, Progress& progress, const QString& movedSource = {});

/// All that reading `path` may read: itself, a SigMF partner, and the files that a project names.
QStringList filesBehind(const QString& path);

/// Reads a project, or any other file as a project with an empty recipe.
Project readWork(const QString& path, const ReadOptions& options, Progress& progress);

} // namespace phasor
