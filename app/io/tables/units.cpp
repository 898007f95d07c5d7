#include "app/io/tables/units.h"

#include "app/data/error.h"

#include <QHash>

#include <map>

namespace phasor {
namespace {

struct UnitTables {
    QHash<QString, ScaledUnit> bySymbol;
    QHash<QString, QString> symbolByWord; ///< keys in lower case

    UnitTables() {
        const std::pair<const char*, double> prefixes[] = {
            {"a", 1e-18}, {"f", 1e-15}, {"p", 1e-12}, {"n", 1e-9}, {"µ", 1e-6}, {"μ", 1e-6},
            {"u", 1e-6},  {"m", 1e-3},  {"", 1},      {"k", 1e3},  {"M", 1e6},  {"G", 1e9}};
        for (const auto& [prefix, scale] : prefixes) {
            for (const char* base :
                 {"s", "m", "V", "A", "W", "Hz", "Pa", "N", "T", "g", "Ω", "bar"})
                if (scale > 1e-18 || base[0] == 's')
                    bySymbol[QString(prefix) + base] = {base, scale};
            for (const char* perSecond : {"S/s", "Sa/s", "SPS", "sps"})
                bySymbol[QString(prefix) + perSecond] = {"Hz", scale};
        }
        bySymbol.insert({{"min", {"s", 60}},
                         {"h", {"s", 3600}},
                         {"d", {"s", secondsPerDay}},
                         {"week", {"s", 7 * secondsPerDay}},
                         {"month", {"s", secondsPerYear / 12}},
                         {"year", {"s", secondsPerYear}},
                         {"cm", {"m", 0.01}},
                         {"Å", {"m", 1e-10}},
                         {"inch", {"m", 0.0254}},
                         {"ft", {"m", 0.3048}}});
        for (const QString& other :
             QString("% ° °C °F K C G dB dBm dBV dBFS rad deg rpm bpm ppm psi hPa lux lx px Nm m/s "
                     "m/s2 m/s^2 m/s² mm/s km/h rad/s deg/s °/s %RH mmHg lbf counts LSB a.u.")
                 .split(' '))
            bySymbol[other] = {other, 1};

        for (const QString& line :
             QString("s sec secs second seconds sek sekunde sekunden secondes segundos|"
                     "ms ms msec msecs millis millisec millisecond milliseconds|"
                     "µs us µs μs usec usecs µsec micros microsec microsecond microseconds|"
                     "ns ns nsec nanos nanosecond nanoseconds|ps psec picoseconds|"
                     "min min mins minute minutes minuten|h hr hrs hour hours std stunden|"
                     "d day days tage|week weeks|month months|year year years yr|"
                     "m meter meters metre metres|mm millimeters millimetres|"
                     "µm um μm micron microns|nm nanometers|inch in inch inches|ft feet|"
                     "Å angstrom|V volt volts|mV millivolt millivolts|µV uv microvolts|"
                     "A amp amps ampere amperes|W watt watts|N newton newtons|Pa pascal|"
                     "Ω ohm ohms|Hz hz hertz samples/s samples/sec samples/second|kHz khz|"
                     "s с сек 秒|ms мс 毫秒 ミリ秒|µs мкс 微秒|ns нс|min мин 分|px pixel pixels|°C "
                     "degc celsius|deg degree degrees")
                 .split('|')) {
            const QStringList words = line.split(' ');
            for (const QString& word : words.mid(1))
                symbolByWord[word] = words.front();
        }
    }
};

const UnitTables& unitTables() {
    static const UnitTables tables;
    return tables;
}

} // namespace

QString unitSymbol(const QString& text) {
    QString bare = text.trimmed();
    if ((bare.startsWith('(') && bare.endsWith(')')) ||
        (bare.startsWith('[') && bare.endsWith(']')))
        bare = bare.mid(1, bare.size() - 2).trimmed();
    // "Nm" is no "nm", but nobody means megaseconds by "Ms".
    const bool isSymbol = unitTables().bySymbol.contains(bare) && bare != "Ms" && bare != "us" &&
                          bare != "um" && !bare.startsWith(u'μ');
    return isSymbol ? bare : unitTables().symbolByWord.value(bare.toLower(), bare);
}

std::optional<ScaledUnit> knownUnit(const QString& text) {
    const auto found = unitTables().bySymbol.find(text == "S" ? "s" : unitSymbol(text));
    return found == unitTables().bySymbol.end() ? std::nullopt : std::optional(*found);
}

QString parseAxisUnit(const QString& text) {
    if (!knownUnit(text))
        throw UsageError(Text::tr("'%1' is not a unit such as s, ms, h, mm or nm").arg(text));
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
