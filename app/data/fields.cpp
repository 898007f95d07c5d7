#include "app/data/fields.h"

#include "app/data/numbers.h"
#include "app/data/units.h"

#include <QRegularExpression>

#include <algorithm>

namespace phasor {
namespace {

double numberWithin(const Field& field, const QString& text, bool whole) {
    const auto number = parseNumber(text);
    const double most = whole ? std::min(field.max, 2e9) : field.max;
    if (number && *number >= field.min && *number <= most &&
        (!whole || *number == std::trunc(*number)))
        return *number;
    const QString kind = whole ? Text::tr("a whole number") : Text::tr("a number");
    throw UsageError(
        (std::isfinite(field.max) ? Text::tr("'%1' is not %2 from %3 to %4", text, kind,
                                             roundedNumber(field.min), roundedNumber(field.max))
         : std::isfinite(field.min)
             ? Text::tr("'%1' is not %2 from %3 up", text, kind, roundedNumber(field.min))
             : Text::tr("'%1' is not %2", text, kind)));
}

std::vector<double> parseRanges(const QString& text) {
    constexpr int highest = 10'000'000;
    std::vector<double> numbers;
    for (const QString& run : text.simplified()
                                  .replace(QRegularExpression(" ?[-–] ?"), "-")
                                  .split(QRegularExpression("[ ,;]"), Qt::SkipEmptyParts)) {
        const int first = run.section('-', 0, 0).toInt();
        const int last = run.section('-', -1).toInt();
        if (first < 1 || last < first || last > highest || run.count('-') > 1)
            throw UsageError("'%1' is not a list of numbers from 1 up, such as 1, 3-5", text);
        for (int number = first; number <= last; ++number)
            numbers.push_back(number);
    }
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

} // namespace

void FieldVisitor::visitQuantity(const Field& field, std::optional<double> value,
                                 const QString& unit, int digits,
                                 const std::function<void(std::optional<double>)>& set) {
    visitText(field, value ? withUnit(*value, unit, digits) : QString(), [&](const QString& text) {
        set(text.isEmpty() ? std::nullopt : std::optional(parseQuantity(text, unit)));
    });
}

void FieldVisitor::forEachLeaf(const FieldWalk& walk, const Body& body) {
    FieldVisitor visitor([&](const Field& field, const FieldRef& value) {
        if (const auto* nested = std::get_if<NestedRef>(&value))
            for (std::size_t i = 0; i < nested->count; ++i)
                nested->walk(i, visitor);
        else
            body(field, value);
    });
    walk(visitor);
}

QString rangesText(const std::vector<double>& numbers) {
    QStringList runs;
    for (auto first = numbers.begin(); first != numbers.end();) {
        auto last = first;
        while (last + 1 != numbers.end() && last[1] == *last + 1)
            ++last;
        runs << roundedNumber(*first) + (last == first ? "" : '-' + roundedNumber(*last));
        first = last + 1;
    }
    return runs.join(", ");
}

QString textOf(const FieldRef& value) {
    return std::visit<QString>(
        Cases{[](bool* flag) { return *flag ? "true" : "false"; },
              [](int* number) { return QString::number(*number); },
              [](double* number) { return exactNumber(*number); },
              [](Frequency* frequency) { return exactText(*frequency); },
              [](std::vector<double>* numbers) { return rangesText(*numbers); },
              [](QStringList* texts) { return texts->join('\n'); },
              [](const ChoiceRef& choice) { return choice.choices[*choice.index].key; },
              [](const TextRef& text) { return text.text; },
              [](const NestedRef&) { return QString(); }},
        value);
}

void setFromText(const Field& field, const FieldRef& value, const QString& text) {
    std::visit(
        Cases{[&](bool* flag) { *flag = text != "false"; },
              [&](int* number) { *number = static_cast<int>(numberWithin(field, text, true)); },
              [&](double* number) { *number = numberWithin(field, text, false); },
              [&](Frequency* frequency) {
                  *frequency = field.min >= 0 ? positiveFrequency(text) : parseFrequency(text);
              },
              [&](std::vector<double>* numbers) { *numbers = parseRanges(text); },
              [&](QStringList* texts) { *texts << text; },
              [&](const ChoiceRef& choice) {
                  QStringList keys;
                  for (const Choice& one : choice.choices)
                      keys << one.key;
                  if (!keys.contains(text))
                      throw UsageError("'%1' is not one of %2", text, keys.join(", "));
                  *choice.index = static_cast<int>(keys.indexOf(text));
              },
              [&](const TextRef& own) { own.set(text); }, [](const NestedRef&) {}},
        value);
}

void FieldVisitor::visitOptional(const Field& field, std::optional<Frequency>& value) {
    visitText(field, value ? exactText(*value) : QString(), [&](const QString& text) {
        value = text.trimmed().isEmpty() ? std::nullopt : std::optional(positiveFrequency(text));
    });
}

} // namespace phasor
