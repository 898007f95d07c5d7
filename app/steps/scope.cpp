#include "app/steps/scope.h"

#include "app/data/numbers.h"
#include "app/measure/signal/signal_axes.h"

#include <algorithm>

#include <QRegularExpression>

namespace phasor {
namespace {

constexpr std::size_t numbersPerDab = 5;
constexpr const char* scopeFold = PHASOR_LABEL("Scope");

/// A bare number is in seconds. Unlike a period, a time may be zero or negative.
std::optional<Frequency> parseTime(const QString& text) {
    static const QRegularExpression parts(R"(^(.*\d\.?)\s*(\D*)$)");
    if (text.trimmed().isEmpty())
        return std::nullopt;
    const auto match = parts.match(text.trimmed());
    const QString unit = match.captured(2).isEmpty() ? "s" : match.captured(2);
    if (const auto value = parseNumber(match.captured(1)); value && isPeriod(unit))
        return Frequency{*value, unit};
    throw UsageError("'%1' is not a time, such as 2.5s or 1000samples", text);
}

} // namespace

void Painting::add(const Dab& dab) {
    numbers.insert(numbers.end(),
                   {dab.x0, dab.y0, dab.x1, dab.y1, dab.erases ? -dab.radius : dab.radius});
}

std::vector<Dab> Painting::dabs() const {
    if (numbers.size() % numbersPerDab != 0)
        throw Error(
            "a brush's \"dabs\" must hold five numbers each: x0, y0, x1, y1 and the radius");
    std::vector<Dab> list;
    for (std::size_t i = 0; i < numbers.size(); i += numbersPerDab) {
        const double* dab = &numbers[i];
        list.push_back({dab[0], dab[1], dab[2], dab[3], std::abs(dab[4]), dab[4] < 0});
    }
    return list;
}

void Protection::visitFields(FieldVisitor& visitor) {
    const auto folded = [](Field field) {
        field.fold = scopeFold;
        return field;
    };
    visitor.visit({"dabs"}, numbers);
    visitor.visit({"rectangle"}, rectangle);
    if (!rectangle.empty() && rectangle.size() != 4)
        throw Error("a \"rectangle\" must hold four numbers: x, y, width and height");
    visitor.visit(folded({"enabled", PHASOR_LABEL("Use the marked area")}), enabled);
    visitor.visit(folded({"inverted", PHASOR_LABEL("Act only inside it"),
                          PHASOR_LABEL("Otherwise the area is what is left alone")}),
                  inverted);
    visitor.visit(folded({"softness", numbers.empty() ? nullptr : PHASOR_LABEL("Soft edge"),
                          PHASOR_LABEL("How gradually a painted area ends"), 0, 1, "%"}),
                  softness);
    visitor.visit(folded({"strength", PHASOR_LABEL("Protection"),
                          PHASOR_LABEL("How fully the rest is spared"), 0, 1, "%"}),
                  strength);
}

bool takesIn(const std::vector<double>& list, std::size_t index) {
    return list.empty() || std::ranges::find(list, index + 1) != list.end();
}

Stretch Scope::stretchOf(const Signal& signal) const {
    const auto sampleAt = [&](const Frequency& time) {
        const double first =
            time.unit.startsWith("sample") ? 0 : SignalAxes(signal).origin * rateOf(signal);
        const double sample = 1 / Sampling::of(signal).cyclesPerSample(time) - first;
        return static_cast<std::size_t>(
            std::clamp(sample + 0.5, 0.0, static_cast<double>(signal.length())));
    };
    return {start ? sampleAt(*start) : 0, end ? sampleAt(*end) : signal.length()};
}

std::optional<Scope> Scope::within(const Scope& outer, const Data& data) const {
    Scope both = *this;
    both.protections.insert(both.protections.end(), outer.protections.begin(),
                            outer.protections.end());
    std::erase_if(both.protections, [](const Protection& area) { return !area.enabled; });
    if (const auto* signal = std::get_if<Signal>(&data);
        signal != nullptr && signal->length() > 0) {
        const Stretch own = stretchOf(*signal);
        const Stretch other = outer.stretchOf(*signal);
        both.start = own.begin > other.begin ? start : outer.start;
        both.end = own.end < other.end ? end : outer.end;
        if (std::max(own.begin, other.begin) >= std::min(own.end, other.end))
            return std::nullopt;
    }
    for (const ScopeList list : {&Scope::pages, &Scope::channels, &Scope::strokes}) {
        std::vector<double>& own = both.*list;
        if (own.empty())
            own = outer.*list;
        else if (std::erase_if(own,
                               [&](double number) {
                                   return !takesIn(outer.*list,
                                                   static_cast<std::size_t>(number) - 1);
                               });
                 own.empty())
            return std::nullopt;
    }
    return both;
}

Scope Scope::seenFrom(QPoint origin) const {
    Scope moved = *this;
    const int shifts[numbersPerDab] = {origin.x(), origin.y(), origin.x(), origin.y(), 0};
    for (Protection& area : moved.protections) {
        for (std::size_t i = 0; i < area.numbers.size(); ++i)
            area.numbers[i] -= shifts[i % numbersPerDab];
        for (std::size_t i = 0; i < area.rectangle.size() / 2; ++i)
            area.rectangle[i] -= shifts[i];
    }
    return moved;
}

QString Scope::text() const {
    QStringList parts;
    const auto name = [&](const std::vector<double>& list, const QString& one,
                          const QString& many) {
        if (!list.empty())
            parts << (list.size() == 1 ? one : many).arg(rangesText(list));
    };
    if (std::ranges::any_of(protections, std::mem_fn(&Protection::enabled)))
        parts << Text::tr("part of the picture");
    name(pages, Text::tr("page %1"), Text::tr("pages %1"));
    name(channels, Text::tr("channel %1"), Text::tr("channels %1"));
    name(strokes, Text::tr("stroke %1"), Text::tr("strokes %1"));
    if (start || end)
        parts << Text::tr("%1 to %2", start ? displayText(*start) : Text::tr("the start"),
                          end ? displayText(*end) : Text::tr("the end"));
    return parts.join(", ");
}

void Scope::visitFields(FieldVisitor& visitor, const Data* data) {
    const auto* signal = std::get_if<Signal>(data);
    const auto* image = std::get_if<Image>(data);
    const auto visitList = [&](const char* key, const char* label, bool suits,
                               std::vector<double>& list) {
        visitor.visit({.key = key,
                       .label = suits || !list.empty() ? label : nullptr,
                       .tip = PHASOR_LABEL("Their numbers, counted from 1, as in 1, 3-5"),
                       .fold = scopeFold,
                       .blank = PHASOR_LABEL("all")},
                      list);
    };
    visitor.visit({"protections"}, protections);
    visitList("pages", PHASOR_LABEL("Pages"), image != nullptr && image->pages > 1, pages);
    visitList("channels", PHASOR_LABEL("Channels"),
              signal != nullptr && signal->channels.size() > 1, channels);
    visitList("strokes", PHASOR_LABEL("Strokes"), std::get_if<Strokes>(data) != nullptr, strokes);
    visitTimes(visitor, signal != nullptr, scopeFold);
}

void Scope::visitTimes(FieldVisitor& visitor, bool shown, const char* fold) {
    const auto visitTime = [&](const char* key, const char* label, std::optional<Frequency>& time) {
        visitor.visitText(
            {.key = key,
             .label = shown ? label : nullptr,
             .tip = PHASOR_LABEL("As on the waveform's axis, such as 2.5 s; or in samples"),
             .fold = fold,
             .blank = PHASOR_LABEL("no limit")},
            time ? exactText(*time) : QString(),
            [&](const QString& text) { time = parseTime(text); });
    };
    visitTime("start", PHASOR_LABEL("Start"), start);
    visitTime("end", PHASOR_LABEL("End"), end);
}

} // namespace phasor
