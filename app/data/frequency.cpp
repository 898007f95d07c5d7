#include "app/data/frequency.h"

#include "app/data/numbers.h"
#include "app/data/units.h"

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

std::optional<Unit> findUnit(const QString& name) {
    static const std::map<QString, Unit> own = {{"rpm", {Base::Second, 60, false}},
                                                {"bpm", {Base::Second, 60, false}},
                                                {"lpi", {Base::Metre, sizeIn("m", "inch"), false}},
                                                {"bin", {Base::Record, 1, false}},
                                                {"bins", {Base::Record, 1, false}},
                                                {"/stroke", {Base::Stroke, 1, false}}};
    if (const auto found = own.find(name); found != own.end())
        return found->second;
    const bool period = !name.startsWith('/');
    const QString bare = name.mid(period ? 0 : 1);
    const ScaledUnit unit = knownUnit(bare).value_or(ScaledUnit());
    if (bare == "sample" || bare == "samples" || unit.base == "px")
        return Unit{unit.base == "px" ? Base::Pixel : Base::Sample, 1, period};
    if (unit.base == "s" || unit.base == "m")
        return Unit{unit.base == "s" ? Base::Second : Base::Metre, unit.scale, period};
    return unit.base == "Hz" && period ? std::optional(Unit{Base::Second, 1 / unit.scale, false})
                                       : std::nullopt;
}

} // namespace

Frequency parseFrequency(const QString& text) {
    static const QRegularExpression pattern(
        R"(^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*(?:cycles?\s*)?(\S*)\s*$)");
    const auto match = pattern.match(text);
    const auto value = parseNumber(match.captured(1));
    const QString unit = match.captured(2);
    if (!value || (!unit.isEmpty() && !findUnit(unit)))
        throw UsageError("'%1' is not a frequency. Give a number with a decimal point and, if you "
                         "like, a unit, as in 0.1, 2kHz, 8px, 50nm or 133lpi",
                         text);
    if (*value == 0 && isPeriod(unit))
        throw UsageError("'%1' is a period, which cannot be zero", text);
    return {*value, unit};
}

QString exactText(const Frequency& frequency) {
    return exactNumber(frequency.value) + frequency.unit;
}

QString displayText(const Frequency& frequency) {
    if (frequency.unit.startsWith('/'))
        return Text::tr("%1 cycles%2", roundedNumber(frequency.value), frequency.unit);
    return withUnit(frequency.value, frequency.unit);
}

QString displayText(const Frequency& from, const Frequency& to) {
    const QString first = displayText(from);
    const QString last = displayText(to);
    const bool sameUnit = first.section(' ', 1) == last.section(' ', 1);
    return Text::tr("%1 to %2", sameUnit ? first.section(' ', 0, 0) : first, last);
}

bool isPeriod(const QString& unit) {
    const auto found = findUnit(unit);
    return found && found->period;
}

Sampling Sampling::of(const Signal& signal) {
    Sampling sampling;
    sampling.m_nativeUnit = "/sample";
    sampling.m_signed = signal.isComplex();
    if (signal.rate) {
        sampling.m_samples = *signal.rate;
        sampling.m_seconds = sizeIn("s", signal.axisUnit);
        sampling.m_metres = sizeIn("m", signal.axisUnit);
        const QString perAxisUnit = signal.axisUnit == "s" ? QString("Hz") : '/' + signal.axisUnit;
        sampling.m_nativeUnit = findUnit(perAxisUnit) ? perAxisUnit : QString();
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
        sampling.m_metres = image.pixelSize->x * sizeIn("m", image.pixelSize->unit);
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
    const auto found = findUnit(unit);
    if (!found)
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
        const auto unit = findUnit(frequency.unit);
        const Base base = unit ? unit->base : Base::Record;
        if (base == Base::Second && m_nativeUnit == "/sample")
            throw Error("%1 needs a sample rate, which the file does not give. Set one (--rate), "
                        "or use cycles per sample",
                        displayText(frequency));
        if (base == Base::Metre && m_nativeUnit == "/px")
            throw Error("%1 needs a pixel size, which the file does not give. Set one "
                        "(--pixel-size), or use px",
                        displayText(frequency));
        throw Error("%1 does not apply to this data. Use one of: %2", displayText(frequency),
                    usualUnits().join(", "));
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

Frequency positiveFrequency(const QString& text) {
    Frequency frequency = parseFrequency(text);
    if (frequency.value <= 0)
        throw UsageError("'%1' must be above zero", text);
    return frequency;
}

} // namespace phasor
