#include "app/recipe/versioned_json.h"

#include "app/data/error.h"
#include "app/data/version.h"

#include <QFile>
#include <QJsonDocument>

namespace phasor {

QByteArray versionedJson(const JsonFormat& format, QJsonObject content) {
    content["format"] = QString("phasor-") + format.name;
    content["version"] = format.version;
    return QJsonDocument(content).toJson();
}

QJsonObject readVersionedJson(const JsonFormat& format, const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(file.errorString());
    if (!file.peek(4096).contains('{'))
        throw Error(Text::tr("this is not a Phasor %1").arg(format.name));
    return parseVersionedJson(format, file.readAll());
}

QJsonObject parseVersionedJson(const JsonFormat& format, const QByteArray& bytes) {
    QJsonParseError problem{};
    QJsonObject content = QJsonDocument::fromJson(bytes, &problem).object();
    if (problem.error != QJsonParseError::NoError)
        throw Error(Text::tr("line %1: %2. This is not a whole Phasor %3")
                        .arg(QString::number(bytes.left(problem.offset).count('\n') + 1),
                             problem.errorString(), format.name));
    const QString name = content.take("format").toString();
    const int version = content.take("version").toInt();
    if (name != QString("phasor-") + format.name || version < 1)
        throw Error(Text::tr("this is not a Phasor %1").arg(format.name));
    if (version > format.version)
        throw Error(Text::tr("this %1 has format version %2, and Phasor %3 reads up to version %4. "
                             "Open it with a newer Phasor")
                        .arg(format.name, QString::number(version), phasor::version(),
                             QString::number(format.version)));
    return content;
}

} // namespace phasor
