#include "app/io/json_text.h"

#include "app/data/error.h"
#include "app/io/limits.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace phasor {

std::size_t jsonValueLength(std::string_view utf8) {
    int depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < utf8.size(); ++i) {
        const char character = utf8[i];
        if (inString && character == '\\')
            ++i;
        else if (character == '"')
            inString = !inString;
        else if (!inString && (character == '{' || character == '['))
            checkNesting(++depth);
        else if (!inString && (character == '}' || character == ']') && --depth <= 0)
            return i + 1;
    }
    return utf8.size();
}

QJsonValue parseJson(std::string_view utf8, std::size_t firstLine) {
    jsonValueLength(utf8);
    checkFreeMemory(10.0 * static_cast<double>(utf8.size()));
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(
        QByteArray::fromRawData(utf8.data(), static_cast<qsizetype>(utf8.size())), &error);
    if (error.error != QJsonParseError::NoError) {
        const std::string_view before = utf8.substr(0, std::max(error.offset, 0));
        throw Error(
            Text::tr("line %1: the JSON is truncated or not valid (%2); mend it or export it again")
                .arg(firstLine + std::count(before.begin(), before.end(), '\n'))
                .arg(error.errorString()));
    }
    return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

} // namespace phasor
