#include "app/recipe/json_fields.h"

#include "app/data/error.h"
#include "app/data/numbers.h"

#include <QJsonArray>

#include <cmath>

namespace phasor {
namespace {

class JsonFieldWriter : public FieldVisitor {
public:
    void visit(const Field& field, bool& value) override { object[field.key] = value; }
    void visit(const Field& field, int& value) override { object[field.key] = value; }
    void visit(const Field& field, double& value) override { object[field.key] = value; }
    void visit(const Field& field, Frequency& value) override {
        object[field.key] = exactText(value);
    }
    void visit(const Field& field, std::vector<double>& values) override {
        QJsonArray array;
        for (const double value : values)
            array.append(value);
        if (!array.isEmpty() || !field.omittedIfEmpty)
            object[field.key] = array;
    }
    void visitChoice(const Field& field, int& index, std::span<const Choice> choices) override {
        object[field.key] = choices[index].key;
    }

    QJsonObject object;
};

class JsonFieldReader : public FieldVisitor {
public:
    JsonFieldReader(QJsonObject object, QString where)
        : m_unread(std::move(object)), m_where(std::move(where)) {}

    void visit(const Field& field, bool& value) override {
        const QJsonValue json = take(field, value);
        require(json.isBool(), field, Text::tr("true or false"));
        value = json.toBool();
    }

    void visit(const Field& field, int& value) override {
        double number = value;
        visit(field, number);
        require(number == std::trunc(number) && std::abs(number) < 2e9, field,
                Text::tr("a whole number"));
        value = static_cast<int>(number);
    }

    void visit(const Field& field, double& value) override {
        const QJsonValue json = take(field, value);
        require(json.isDouble(), field, Text::tr("a number"));
        value = json.toDouble();
        require(value >= field.min && value <= field.max, field,
                Text::tr("from %1 to %2").arg(roundedNumber(field.min), roundedNumber(field.max)));
    }

    void visit(const Field& field, Frequency& value) override {
        const QString expected = Text::tr("a frequency, such as \"2kHz\" or \"8px\"");
        require(m_unread.contains(field.key) || value != Frequency(), field, expected);
        const QJsonValue json = take(field, exactText(value));
        try {
            value = json.isDouble() ? Frequency{json.toDouble()} : parseFrequency(json.toString());
        } catch (const UsageError&) {
            require(false, field, expected);
        }
        require(frequencyFits(field, value), field, Text::tr("above zero"));
    }

    void visit(const Field& field, std::vector<double>& values) override {
        if (!m_unread.contains(field.key))
            return;
        const QJsonValue json = m_unread.take(QLatin1String(field.key));
        require(json.isArray(), field, Text::tr("a list of numbers"));
        values.clear();
        for (const auto item : json.toArray()) {
            require(item.isDouble(), field, Text::tr("a list of numbers"));
            values.push_back(item.toDouble());
        }
    }

    void visitChoice(const Field& field, int& index, std::span<const Choice> choices) override {
        QStringList keys;
        for (const Choice& choice : choices)
            keys << choice.key;
        index = static_cast<int>(keys.indexOf(take(field, keys[index]).toString()));
        require(index >= 0, field, Text::tr("one of %1").arg(keys.join(", ")));
    }

    void checkAllRead() const {
        if (!m_unread.isEmpty())
            throw Error(Text::tr("%1: \"%2\" is not a setting that applies here")
                            .arg(m_where, m_unread.begin().key()));
    }

private:
    QJsonValue take(const Field& field, const QJsonValue& fallback) {
        return m_unread.contains(field.key) ? m_unread.take(QLatin1String(field.key)) : fallback;
    }

    void require(bool holds, const Field& field, const QString& expected) const {
        if (!holds)
            throw Error(Text::tr("%1: \"%2\" must be %3").arg(m_where, field.key, expected));
    }

    QJsonObject m_unread;
    QString m_where;
};

} // namespace

QJsonObject fieldsToJson(const FieldWalk& walk) {
    JsonFieldWriter writer;
    walk(writer);
    return writer.object;
}

void fieldsFromJson(const QJsonValue& json, const QString& where, const FieldWalk& walk) {
    if (!json.isObject() && !json.isUndefined())
        throw Error(Text::tr("%1 must be a JSON object").arg(where));
    JsonFieldReader reader(json.toObject(), where);
    walk(reader);
    reader.checkAllRead();
}

bool frequencyFits(const Field& field, const Frequency& frequency) {
    return field.min < 0 || frequency.value > 0;
}

} // namespace phasor
