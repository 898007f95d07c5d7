#include "app/formats/signals/sensitivity.h"

#include "app/data/lookup.h"
#include "app/data/numbers.h"
#include "app/data/plane.h"
#include "app/data/units.h"

#include <QRegularExpression>

namespace phasor {
namespace {

/// `size` of `measured` for each 1 of `sensed`.
struct Sensitivity {
    double size = 1;
    QString measured; ///< empty for the file's own numbers
    QString sensed;

    explicit Sensitivity(const QString& text) {
        static const QRegularExpression form(
            R"(^\s*([-+]?[\d.]+(?:[eE][-+]?\d+)?)\s*([^/\d,]*)/(.*\S)\s*$)");
        const auto match = form.match(text);
        size = parseNumber(match.captured(1)).value_or(0);
        if (!(std::abs(size) > 1e-20 && std::abs(size) < 1e20))
            throw UsageError("'%1' is not a sensitivity, such as 100mV/g or 2.25mV/N", text);
        measured = unitSymbol(match.captured(2));
        sensed = unitSymbol(match.captured(3));
    }

    /// From values in `unit`, or in the unprefixed unit if there is none. 0 if they do not fit.
    double factorFrom(const QString& unit) const {
        if (measured.isEmpty() || measured == unit)
            return 1 / size;
        const ScaledUnit own = knownUnit(measured).value_or(ScaledUnit{measured});
        return (unit.isEmpty() ? 1 : sizeIn(own.base, unit)) / own.scale / size;
    }
};

void rescale(Channel& channel, double factor) {
    if (factor == 1)
        return;
    for (std::vector<float>* part : {&channel.samples, &channel.imaginary})
        arrayOf(*part) = (arrayOf(*part).cast<double>() * factor).cast<float>();
    arrayOf(channel.exact) *= factor;
    channel.offset *= factor;
    for (auto& readings : channel.readings)
        if (readings && !readings->values.empty()) {
            Readings scaled = *readings;
            arrayOf(scaled.values) *= factor;
            readings = std::make_shared<const Readings>(std::move(scaled));
        }
}

void forEachStretch(Signal& signal, const std::function<void(Signal&)>& change) {
    change(signal);
    if (!signal.distant)
        return;
    std::vector<Signal> stretches = *signal.distant;
    std::ranges::for_each(stretches, change);
    signal.distant = std::make_shared<const std::vector<Signal>>(std::move(stretches));
}

} // namespace

QString entryFor(const QStringList& entries, const Signal& signal, std::size_t channel) {
    QStringList names;
    for (const Channel& own : signal.channels)
        names << (own.filed ? own.filed->name : own.name);
    QString found;
    for (const QString& entry : entries)
        if (!entry.contains('='))
            found = found.isEmpty() ? entry : found;
        else if (findByNameOrIndex(names, entry.section('=', 0, 0), Text::tr("channel")) == channel)
            found = entry.section('=', 1);
    return found.trimmed();
}

QStringList withEntry(const QStringList& entries, const Signal& signal, std::size_t channel,
                      const QString& text) {
    QStringList all;
    for (std::size_t c = 0; c < signal.channels.size(); ++c)
        if (const QString own = c == channel ? text.trimmed() : entryFor(entries, signal, c);
            !own.isEmpty())
            all << QString::number(c + 1) + '=' + own;
    return all;
}

bool isCalibrated(const Signal& signal) {
    return std::ranges::any_of(signal.channels,
                               [](const Channel& channel) { return channel.filed.has_value(); });
}

void uncalibrate(Signal& signal) {
    forEachStretch(signal, [](Signal& stretch) {
        for (Channel& channel : stretch.channels)
            if (const auto filed = std::exchange(channel.filed, std::nullopt)) {
                rescale(channel, 1 / filed->factor);
                channel.name = filed->name;
                channel.unit = filed->unit;
            }
    });
}

void calibrate(Signal& signal, const ReadOptions& options, Progress& progress) {
    if (isCalibrated(signal))
        uncalibrate(signal);
    for (std::size_t c = 0; c < signal.channels.size(); ++c) {
        const Channel& channel = signal.channels[c];
        const QString name = entryFor(options.names, signal, c);
        const QString stated = entryFor(options.units, signal, c);
        const QString text = entryFor(options.sensitivities, signal, c);
        QString unit = stated.isEmpty() ? channel.unit : unitSymbol(stated);
        double factor = 1;
        if (!text.isEmpty()) {
            const Sensitivity sensitivity(text);
            factor = sensitivity.factorFrom(unit);
            if (factor == 0)
                throw Error("'%1' is in %2, so a sensitivity of %3 does not fit it. Name the "
                            "channel that it is for, as in 1=%3",
                            channel.name, unit, text);
            if (unit.isEmpty() && !sensitivity.measured.isEmpty())
                progress.assume("units", Text::tr("'%1' names no unit, and was taken to be in %2",
                                                  channel.name,
                                                  knownUnit(sensitivity.measured)
                                                      .value_or(ScaledUnit{sensitivity.measured})
                                                      .base));
            unit = sensitivity.sensed;
        }
        if (name.isEmpty() && unit == channel.unit && factor == 1)
            continue;
        forEachStretch(signal, [&](Signal& stretch) {
            if (c >= stretch.channels.size())
                return;
            Channel& own = stretch.channels[c];
            own.filed = {own.name, own.unit, factor};
            rescale(own, factor);
            own.name = name.isEmpty() ? own.name : name;
            own.unit = unit;
        });
    }
}

} // namespace phasor
