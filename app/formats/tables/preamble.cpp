#include "app/formats/tables/preamble.h"

#include <QRegularExpression>

namespace phasor {
namespace {

struct Quantity {
    double value = 0;
    std::optional<ScaledUnit> unit;
    QString words;
};

/// Finds "KEY (unit): value unit" in its many spellings.
class SettingFinder {
public:
    SettingFinder(const QStringList& lines, const Dialect& dialect)
        : m_lines(lines), m_dialect(dialect) {}

    /// The first setting under one of `keys` whose unit, if it has one, is a multiple of `base`.
    std::optional<Quantity> find(const QString& keys, const QString& base) const {
        const QString digits =
            m_dialect.separator == ',' ? R"(\d+(?:,\d{3}(?= ?[a-z]))?\.?\d*)" : R"(\d[\d.,]*)";
        const QRegularExpression& pattern = compiled(
            "(?i)(?:" + keys + R"()(?:[ _/]*(?:in )?[(\[]?(?<before>[a-zµμ/]{1,14})[)\]]?)??)" +
            R"([\s"':=,;]+(?:ch\d+:|analog:)?\[?(?<number>[-+]?(?:)" + digits +
            R"(|\.\d+)(?:e[-+]?\d+)?)[\s",;(\[]*(?<after>[a-zµμ][a-zµμ/]*)?)");
        for (const QString& line : m_lines) {
            const auto match = pattern.match(line);
            const auto value = number(match.captured("number"));
            const QString before = match.captured("before");
            if (!value || (!before.isEmpty() && !knownUnit(before)) ||
                line.mid(match.capturedEnd("number")).startsWith(':'))
                continue;
            const auto unit =
                knownUnit(before.isEmpty() ? match.captured("after").remove("/sample") : before);
            if (!unit || unit->base == base)
                return Quantity{*value * (unit ? unit->scale : 1), unit,
                                match.captured().simplified()};
        }
        return std::nullopt;
    }

private:
    std::optional<double> number(QString text) const {
        while (text.endsWith(',') || text.endsWith('.'))
            text.chop(1);
        for (const char mark : {m_dialect.decimalMark, '.', ','})
            if (const Cell cell = parseCell(text.toStdString(), {';', mark});
                cell.type == CellType::Number)
                return cell.number;
        return std::nullopt;
    }

    const QStringList& m_lines;
    Dialect m_dialect;
};

} // namespace

StatedAxis statedAxis(const QStringList& preamble, const Dialect& dialect) {
    if (preamble.isEmpty())
        return {};
    // Words such as "rate" count only by themselves, so that "Baud rate" and "Heart rate" do not.
    const QString alone = R"((?:^[\s#%!/;"]*|[,;\t]\s*"?))";
    const SettingFinder finder(preamble, dialect);
    const auto rate = finder.find(
        R"((?:sampl(?:e|ing)|scan|acquisition|data|output data)[ _-]?(?:rate|freq(?:uency)?)|)"
        R"(abtast(?:rate|frequenz)|chantillonnage|sampled at|samples per sec\w*\.?|\b(?:fs|srate|odr)|)" +
            alone + "rate",
        "Hz");
    const auto interval = finder.find(
        R"((?:sampl(?:e|ing)|time|logging|log|scan)[ _-]?(?:interval|period|step|increment)|)"
        R"(sampl(?:e|ing)[ _]?(?:time|rate)|delta[ _]?[xt]|\b(?:dt|tinc|x[ _]?inc(?:r|rement)?|hresolution)|)"
        R"(abtastintervall|)" +
            alone + "(?:increment|interval)",
        "s");
    const auto start = finder.find(
        R"(\b(?:x0|t0|x[ _]?(?:origin|org|zero|start)|hoffset)|)" + alone + "start", "s");

    StatedAxis axis{.start = start ? start->value : 0};
    if (rate && rate->value > 0)
        axis = {1 / rate->value, rate->unit.has_value(), axis.start, {}, rate->words};
    else if (interval && interval->value > 0)
        axis = {interval->value, interval->unit.has_value(), axis.start, {}, interval->words};

    static const QRegularExpression perSample(R"(^\W*([\d.]+) *(\w+)/sample)");
    static const QRegularExpression axisUnit(
        R"(^\W*(?:horizontal|time|x|h)[ _]?units?(?:[ _]label)?[\s"':=,;]+([a-zµμ]+))",
        QRegularExpression::CaseInsensitiveOption);
    for (const QString& line : preamble) {
        if (const QString unit = axisUnit.match(line).captured(1); knownUnit(unit))
            axis.unit = unit;
        const auto match = perSample.match(line);
        if (const auto unit = knownUnit(match.captured(2));
            !axis.step && unit && unit->base == "s" && match.captured(1).toDouble() > 0)
            axis = {match.captured(1).toDouble() * unit->scale, true, 0, axis.unit, line};
    }
    // Some makers' "clock" is the sample interval, and some makers' the time of a division.
    if (const auto clock = finder.find(alone + "clock", "s"); !axis.step && clock && clock->unit)
        axis = {clock->value, true, 0, axis.unit, clock->words, true};
    if (const auto count = finder.find(R"(\b(?:npts|points|samples|record length))", {}))
        axis.count = count->value;
    for (const QString& line : preamble)
        readMakersLine(line, axis);
    if (axis.step && !(*axis.step > 1e-30 && *axis.step < 1e30))
        axis.step.reset();
    return axis;
}

} // namespace phasor
