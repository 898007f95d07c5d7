#include "app/data/field_json.h"

#include "app/data/numbers.h"

#include <QJsonArray>

namespace phasor {
namespace {

QJsonValue jsonOf(const FieldRef& value) {
    return std::visit<QJsonValue>(
        Cases{[](bool* flag) { return *flag; }, [](int* number) { return *number; },
              [](double* number) { return *number; },
              [](QStringList* texts) { return QJsonArray::fromStringList(*texts); },
              [](std::vector<double>* numbers) {
                  QJsonArray array;
                  std::copy(numbers->begin(), numbers->end(), std::back_inserter(array));
                  return array;
              },
              [](const NestedRef& nested) {
                  QJsonArray array;
                  for (std::size_t i = 0; i < nested.count; ++i)
                      array.append(
                          fieldsToJson([&](FieldVisitor& inner) { nested.walk(i, inner); }));
                  return nested.resize ? QJsonValue(array) : array.at(0);
              },
              [&](const auto&) { return textOf(value); }},
        value);
}

/// Takes a value that is neither nested nor absent.
void setFromJson(const Field& field, const FieldRef& value, const QJsonValue& json) {
    const auto require = [](bool holds, const QString& expected) {
        if (!holds)
            throw Error("it must be %1", expected);
    };
    if (auto* const* flag = std::get_if<bool*>(&value)) {
        require(json.isBool(), Text::tr("true or false"));
        **flag = json.toBool();
    } else if (auto* const* texts = std::get_if<QStringList*>(&value)) {
        require(json.isArray(), Text::tr("a list"));
        **texts = json.toVariant().toStringList();
    } else if (auto* const* numbers = std::get_if<std::vector<double>*>(&value)) {
        require(json.isArray(), Text::tr("a list of numbers"));
        (*numbers)->clear();
        for (const auto item : json.toArray()) {
            require(item.isDouble(), Text::tr("a list of numbers"));
            (*numbers)->push_back(item.toDouble());
        }
    } else {
        require(json.isDouble() || json.isString(), Text::tr("a number or a text"));
        setFromText(field, value, json.isDouble() ? exactNumber(json.toDouble()) : json.toString());
    }
}

void readNested(const NestedRef& nested, const QJsonValue& json, const QString& where) {
    if (nested.resize && !json.isArray())
        throw Error("%1 must be a list", where);
    const QJsonArray items = nested.resize ? json.toArray() : QJsonArray{json};
    if (nested.resize)
        nested.resize(items.size());
    for (qsizetype i = 0; i < items.size(); ++i)
        fieldsFromJson(items[i], nested.resize ? where + ' ' + QString::number(i + 1) : where,
                       [&](FieldVisitor& inner) { nested.walk(i, inner); });
}

} // namespace

QJsonObject fieldsToJson(const FieldWalk& walk) {
    QJsonObject object;
    FieldVisitor writer([&](const Field& field, const FieldRef& value) {
        if (const QJsonValue json = jsonOf(value);
            field.key != nullptr && json != "" && json != QJsonArray() && json != QJsonObject())
            object[field.key] = json;
    });
    walk(writer);
    return object;
}

void fieldsFromJson(const QJsonValue& json, const QString& where, const FieldWalk& walk) {
    if (!json.isObject() && !json.isUndefined())
        throw Error("%1 must be a JSON object", where);
    QJsonObject unread = json.toObject();
    FieldVisitor reader([&](const Field& field, const FieldRef& value) {
        if (field.key == nullptr)
            return;
        const QString place = where + ": \"" + field.key + '"';
        const QJsonValue given = unread.take(QLatin1String(field.key));
        if (given.isUndefined()) {
            if (auto* const* frequency = std::get_if<Frequency*>(&value);
                frequency != nullptr && **frequency == Frequency())
                throw Error("%1 must be a frequency, such as \"2kHz\" or \"8px\"", place);
        } else if (const auto* nested = std::get_if<NestedRef>(&value)) {
            readNested(*nested, given, place);
        } else {
            try {
                setFromJson(field, value, given);
            } catch (const Error& error) {
                throw Error(place + ": " + messageOf(error));
            }
        }
    });
    walk(reader);
    if (!unread.isEmpty())
        throw Error("%1: \"%2\" is not a setting that applies here", where, unread.begin().key());
}

void restoreFields(const FieldWalk& walk, const QJsonObject& state) {
    FieldVisitor::forEachLeaf(walk, [&](const Field& field, const FieldRef& value) {
        try {
            if (field.key != nullptr && state.contains(field.key))
                setFromText(field, value, state[field.key].toVariant().toString());
        } catch (const UsageError&) {
            // What does not suit this data or this computer leaves the usual one.
        }
    });
}

} // namespace phasor
