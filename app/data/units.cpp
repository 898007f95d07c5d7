#include "app/data/units.h"

#include "app/data/error.h"
#include "app/data/numbers.h"

#include <QHash>

#include <cmath>

namespace phasor {
namespace {

struct UnitTables {
    QHash<QString, ScaledUnit> bySymbol;
    QHash<QString, QString> symbolByWord; ///< keys in lower case

    UnitTables() {
        const std::pair<const char*, double> prefixes[] = {
            {"a", 1e-18}, {"f", 1e-15}, {"p", 1e-12}, {"n", 1e-9}, {"µ", 1e-6},
            {"μ", 1e-6},  {"u", 1e-6},  {"m", 1e-3},  {"", 1},     {"k", 1e3},
            {"M", 1e6},   {"G", 1e9},   {"T", 1e12}};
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
                     "µm um μm micron microns micrometer micrometre|nm nanometers|inch in inch "
                     "inches|ft feet|"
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

double sizeIn(const QString& base, const QString& unit) {
    const auto known = knownUnit(unit);
    return known && known->base == base ? known->scale : 0;
}

double parseQuantity(const QString& text, const QString& unit) {
    QString rest = text.trimmed();
    if (rest.endsWith(unit, Qt::CaseInsensitive))
        rest.chop(unit.size());
    const double factor = rest.isEmpty() ? 0 : sizeIn("Hz", rest.back() + QString("Hz"));
    const auto number = parseNumber(factor > 0 ? rest.chopped(1) : rest);
    if (!number || !std::isfinite(*number * factor))
        throw UsageError("Type a number with a point for decimals, as in %1", withUnit(2.5, unit));
    return factor > 0 ? *number * factor : *number;
}

} // namespace phasor
