#include "app/formats/json_text.h"

#include "app/data/error.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace phasor {

QJsonValue takeJson(std::string_view& utf8, std::size_t firstLine) {
    QJsonParseError error{};
    std::size_t length = 0;
    const auto parse = [&](std::size_t most) {
        length = std::min(most, utf8.size());
        return QJsonDocument::fromJson(
            QByteArray::fromRawData(utf8.data(), static_cast<qsizetype>(length)), &error);
    };
    // Most files of many values have one to a line.
    QJsonDocument document = parse(utf8.find('\n'));
    if (document.isNull())
        document = parse(utf8.size());
    if (error.error == QJsonParseError::GarbageAtEnd)
        document = parse(error.offset);
    if (error.error != QJsonParseError::NoError) {
        const std::string_view before = utf8.substr(0, std::max(error.offset, 0));
        throw Error("line %1: the JSON is truncated or not valid (%2); mend it or export it again",
                    firstLine + std::ranges::count(before, '\n'), error.errorString());
    }
    utf8.remove_prefix(length);
    return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

} // namespace phasor
