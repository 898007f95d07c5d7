#include "app/data/frequency.h"

#include "app/data/error.h"
#include "app/data/numbers.h"

#include <QRegularExpression>

#include <map>

namespace phasor {
namespace {

enum class Base { Second, Metre, Pixel, Sample, Stroke, Record };

/// `size` is the stretch of the base quantity that a cycle is counted over.
struct Unit {
    Base base;
    double size;
    bool period;
};

std::map<QString, Unit> makeUnits() {
    std::map<QString, Unit> units;
    const auto addSpan = [&](const QStringList& names, Base base, double size) {
        for (const QString& name : names) {
            units[name] = {base, size, true};
            units['/' + name] = {base, size, false};
        }
    };
    const std::map<QString, double> prefixes = {{"p", 1e-12}, {"n", 1e-9}, {"µ", 1e-6}, {"μ", 1e-6},
                                                {"u", 1e-6},  {"m", 1e-3}, {"", 1},     {"k", 1e3},
                                                {"M", 1e6},   {"G", 1e9},  {"T", 1e12}};
    for (const auto& [prefix, scale] : prefixes) {
        units[prefix + "Hz"] = {Base::Second, 1 / scale, false};
        addSpan({prefix + 's'}, Base::Second, scale);
        addSpan({prefix + 'm'}, Base::Metre, scale);
    }
    units["hz"] = units["Hz"];
    units["khz"] = units["KHz"] = units["kHz"];
    units["rpm"] = units["bpm"] = {Base::Second, 60, false};
    addSpan({"min"}, Base::Second, 60);
    addSpan({"h", "hour", "hours"}, Base::Second, 3600);
    addSpan({"d", "day", "days"}, Base::Second, 86400);
    addSpan({"year", "years"}, Base::Second, 365.25 * 86400);
    addSpan({"cm"}, Base::Metre, 0.01);
    addSpan({"micron", "microns"}, Base::Metre, 1e-6);
    addSpan({"Å", "angstrom"}, Base::Metre, 1e-10);
    addSpan({"in", "inch"}, Base::Metre, 0.0254);
    addSpan({"ft"}, Base::Metre, 0.3048);
    units["lpi"] = units["/inch"];
    addSpan({"px"}, Base::Pixel, 1);
    addSpan({"sample", "samples"}, Base::Sample, 1);
    units["/stroke"] = {Base::Stroke, 1, false};
    units["bin"] = units["bins"] = {Base::Record, 1, false};
    return units;
}

const Unit* findUnit(const QString& name) {
    static const std::map<QString, Unit> units = makeUnits();
    const auto found = units.find(name);
    return found == units.end() ? nullptr : &found->second;
}

/// The size of `name` in the base quantity; 0 if it measures something else.
double sizeIn(Base base, const QString& name) {
    const Unit* unit = findUnit(name);
    return unit != nullptr && unit->base == base && unit->period ? unit->size : 0;
}

} // namespace

Frequency parseFrequency(const QString& text) {
    static const QRegularExpression pattern(
        R"(^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*(?:cycles?\s*)?(\S*)\s*$)");
    const auto match = pattern.match(text);
    const auto value = parseNumber(match.captured(1));
    const QString unit = match.captured(2);
    if (!value || (!unit.isEmpty() && findUnit(unit) == nullptr))
        throw UsageError(
            Text::tr("'%1' is not a frequency. Give a number with a decimal point and, "
                     "if you like, a unit, as in 0.1, 2kHz, 8px, 50nm or 133lpi")
                .arg(text));
    if (*value == 0 && isPeriod(unit))
        throw UsageError(Text::tr("'%1' is a period, which cannot be zero").arg(text));
    return {*value, unit};
}

QString exactText(const Frequency& frequency) {
    return exactNumber(frequency.value) + frequency.unit;
}

QString displayText(const Frequency& frequency) {
    if (frequency.unit.startsWith('/'))
        return Text::tr("%1 cycles%2").arg(roundedNumber(frequency.value), frequency.unit);
    return withUnit(frequency.value, frequency.unit);
}

QString displayText(const Frequency& from, const Frequency& to) {
    const QString first = displayText(from);
    const QString last = displayText(to);
    const bool sameUnit = first.section(' ', 1) == last.section(' ', 1);
    return Text::tr("%1 to %2").arg(sameUnit ? first.section(' ', 0, 0) : first, last);
}

bool isPeriod(const QString& unit) {
    const Unit* found = findUnit(unit);
    return found != nullptr && found->period;
}

Sampling Sampling::of(const Signal& signal) {
    Sampling sampling;
    sampling.m_nativeUnit = "/sample";
    sampling.m_signed = signal.isComplex();
    if (signal.rate) {
        sampling.m_samples = *signal.rate;
        sampling.m_seconds = sizeIn(Base::Second, signal.axisUnit);
        sampling.m_metres = sizeIn(Base::Metre, signal.axisUnit);
        const QString perAxisUnit = signal.axisUnit == "s" ? QString("Hz") : '/' + signal.axisUnit;
        sampling.m_nativeUnit = findUnit(perAxisUnit) != nullptr ? perAxisUnit : QString();
    }
    sampling.m_records = std::max(1.0, static_cast<double>(signal.length())) / sampling.m_samples;
    return sampling;
}

Sampling Sampling::of(const ImageInfo& image) {
    Sampling sampling;
    sampling.m_nativeUnit = "/px";
    sampling.m_pixels = 1;
    sampling.m_records = std::max({image.width, image.height, 1});
    if (image.pixelSize)
        sampling.m_metres = image.pixelSize->x * sizeIn(Base::Metre, image.pixelSize->unit);
    return sampling;
}

Sampling Sampling::ofStroke(double length, std::size_t points) {
    Sampling sampling;
    sampling.m_nativeUnit = "/stroke";
    sampling.m_strokes = 1;
    // A dot has no length, yet a cut-off in px must still apply to it.
    sampling.m_pixels = std::max(length, 1e-30);
    sampling.m_samples = std::max(1.0, static_cast<double>(points));
    return sampling;
}

Sampling Sampling::of(const Data& data) {
    if (const auto* signal = std::get_if<Signal>(&data))
        return of(*signal);
    if (const auto* image = std::get_if<Image>(&data))
        return of(static_cast<const ImageInfo&>(*image));
    double longest = 0;
    std::size_t points = 0;
    for (const Stroke& stroke : std::get<Strokes>(data).strokes) {
        double length = 0;
        for (std::size_t i = 1; i < stroke.points.size(); ++i)
            length += std::abs(stroke.points[i] - stroke.points[i - 1]);
        if (length > longest) {
            longest = length;
            points = stroke.points.size();
        }
    }
    return longest > 0 ? ofStroke(longest, points) : ofStroke(1000, 256);
}

double Sampling::spanOf(const QString& unit) const {
    const Unit* found = findUnit(unit);
    if (found == nullptr)
        return 0;
    const double spans[] = {m_seconds, m_metres, m_pixels, m_samples, m_strokes, 1 / m_records};
    return spans[static_cast<int>(found->base)] / found->size;
}

bool Sampling::understands(const QString& unit) const {
    return unit.isEmpty() || spanOf(unit) > 0;
}

double Sampling::toNative(const Frequency& frequency) const {
    if (frequency.unit.isEmpty())
        return frequency.value;
    if (!understands(frequency.unit)) {
        const Unit* unit = findUnit(frequency.unit);
        const Base base = unit != nullptr ? unit->base : Base::Record;
        if (base == Base::Second && m_nativeUnit == "/sample")
            throw Error(Text::tr("%1 needs a sample rate, which the file does not give. Set one "
                                 "(--rate), or use cycles per sample")
                            .arg(displayText(frequency)));
        if (base == Base::Metre && m_nativeUnit == "/px")
            throw Error(Text::tr("%1 needs a pixel size, which the file does not give. Set one "
                                 "(--pixel-size), or use px")
                            .arg(displayText(frequency)));
        throw Error(Text::tr("%1 does not apply to this data. Use one of: %2")
                        .arg(displayText(frequency), usualUnits().join(", ")));
    }
    const double span = spanOf(frequency.unit);
    return isPeriod(frequency.unit) ? span / frequency.value : span * frequency.value;
}

double Sampling::cyclesPerSample(const Frequency& frequency) const {
    return toNative(frequency) / m_samples;
}

Frequency Sampling::express(double native, const QString& unit) const {
    const double span = spanOf(unit);
    if (span <= 0 || (native == 0 && isPeriod(unit)))
        return {native, m_nativeUnit};
    return {isPeriod(unit) ? span / native : native / span, unit};
}

QStringList Sampling::usualUnits() const {
    QStringList units = {m_nativeUnit};
    if (m_pixels > 0)
        units << "px";
    if (m_seconds > 0) {
        const double step = m_seconds / m_samples;
        units << (step >= 600 ? QStringList{"/day", "/year", "hours", "days", "years"}
                              : QStringList{"kHz", "MHz", "s", "ms", "µs"});
    }
    if (m_metres > 0) {
        const double step = m_metres / m_samples;
        units << (step < 1e-7   ? QStringList{"nm", "/nm"}
                  : step < 5e-6 ? QStringList{"µm", "/µm"}
                                : QStringList{"lpi", "mm", "/mm", "µm"});
    }
    if (m_pixels == 0)
        units << "samples";
    if (m_strokes == 0)
        units << "bins";
    units.removeDuplicates();
    return units;
}

} // namespace phasor
