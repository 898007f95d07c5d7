#include "app/formats/tables/names.h"

#include <map>

namespace phasor {

QString parseAxisUnit(const QString& text) {
    if (!knownUnit(text))
        throw UsageError("'%1' is not a unit such as s, ms, h, mm or nm", text);
    return unitSymbol(text);
}

AxisHints axisIn(const QString& unit) {
    const auto known = knownUnit(unit);
    return known && known->base == "s" ? AxisHints{.unit = "s", .scale = known->scale}
                                       : AxisHints{unitSymbol(unit)};
}

Heading splitHeading(const QString& text) {
    static const QRegularExpression bracketed(
        R"(^(.*?)(\s*)(?:[(（]([^()]*(?:\([^()]*\)[^()]*)?)[)）]|[\[［]([^\[]*)[\]］])$)");
    static const QRegularExpression suffixed(R"(^(.+?)(\s*/\s*|_| in |,\s*)(\S+)$)");
    static const QRegularExpression lastWord(R"(^(.+)(_| )(\S+)$)");
    const QString heading = text.simplified();
    if (heading.size() > 200)
        return {heading, {}};
    if (heading.startsWith("in ") && knownUnit(heading.mid(3)))
        return {{}, unitSymbol(heading.mid(3))};
    if (const auto match = bracketed.match(heading); match.hasMatch()) {
        const QString name = match.captured(1);
        const QString unit = match.captured(3) + match.captured(4);
        // SPICE names its traces V(node) and I(part).
        const bool isTrace = (name == "V" || name == "I") && !unit.endsWith('V') &&
                             !unit.endsWith('A') && match.captured(2).isEmpty();
        if (!isTrace &&
            (!match.captured(2).isEmpty() || knownUnit(unit) || axisNameOf(name) != AxisName::None))
            return {name, unitSymbol(unit)};
    }
    for (const QRegularExpression* pattern : {&suffixed, &lastWord}) {
        const auto match = pattern->match(heading);
        const auto unit = knownUnit(match.captured(3));
        // "Channel A" and "phase_C" name no units, and users know "force_N" by its whole name.
        const bool isPartOfName = match.captured(2) == "_" || match.captured(2) == " ";
        if (unit && (!isPartOfName || (axisNameOf(match.captured(1)) != AxisName::None &&
                                       (unit->base == "s" || unit->base == "m"))))
            return {match.captured(1), unitSymbol(match.captured(3))};
    }
    return {heading, {}};
}

const QRegularExpression& compiled(const QString& pattern) {
    thread_local std::map<QString, QRegularExpression> known;
    return known.try_emplace(pattern, pattern).first->second;
}

QString plainWords(const QString& name) {
    static const QRegularExpression breaks(R"([^\p{L}#]+|(?<=\p{Ll})(?=\p{Lu}))");
    return name.normalized(QString::NormalizationForm_KC)
        .replace(breaks, " ")
        .simplified()
        .toLower();
}

AxisName axisNameOf(const QString& name) {
    static const QRegularExpression time(
        R"(^(t|ts|x axis|x value|utc|gmt|m?jd|epoch|clock|unix)$|time|elapsed|zeit|)"
        R"((^| )(date|datum|temps|tiempo|tempo|tijd|tid|czas|čas|aika|fecha|heure|hora|время|)"
        R"(时间|時間|時刻|日時|시간)( |$))");
    static const QRegularExpression distance(
        R"(^[xz]$|(^| )(distance|dist|position|pos|depth|length|chainage|station|wavelength|weg|)"
        R"(strecke|abstand|lateral)( |$))");
    static const QRegularExpression counter(
        R"(^(#|n|i|no|nr|id|idx|row|rn|seq|sequence|record|scan|point|frame|counter|unnamed|)"
        R"(number|laufnummer|(sample|row|scan|frame|record|point|packet) ?(s|#|no|nr|num|number|id|)"
        R"(idx|index|count|counter)?|index)$)");
    if (name.isEmpty())
        return AxisName::None;
    const QString words = plainWords(name);
    if (words.contains(time))
        return AxisName::Time;
    if (words.contains(counter))
        return AxisName::Counter;
    return words.contains(distance) ? AxisName::Distance : AxisName::None;
}

} // namespace phasor
