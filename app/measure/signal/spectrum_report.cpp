#include "app/measure/signal/spectrum_report.h"

#include "app/data/numbers.h"
#include "app/measure/signal/analysis.h"
#include "app/measure/signal/envelope.h"
#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/signal_peaks.h"

namespace phasor {
namespace {

bool wantsPhase(const Spectrum& spectrum) {
    return spectrum.options.part == SpectrumPart::Phase;
}

double exportedValue(const Spectrum& spectrum, std::size_t bin) {
    return wantsPhase(spectrum) ? spectrum.phase(bin) : spectrum.value(bin, spectrum.options.scale);
}

QString exportedUnit(const SpectrumSheet& sheet, const SpectrumSheet::Column& column) {
    const Spectrum& spectrum = column.spectrum;
    return wantsPhase(spectrum)
               ? "rad"
               : scaleUnit(spectrum.options.scale, column.unit, sheet.frequencyUnit);
}

/// One text where all columns agree, and otherwise each column's in turn.
QString ofEachColumn(const SpectrumSheet& sheet,
                     const std::function<QString(const Spectrum&)>& textOf) {
    QStringList texts;
    for (const SpectrumSheet::Column& column : sheet.columns)
        texts << textOf(column.spectrum);
    return texts.count(texts.first()) == texts.size() ? texts.first() : texts.join("; ");
}

SettingsRecord settingsOf(const SpectrumSheet& sheet) {
    const Spectrum& first = sheet.columns.front().spectrum;
    const SpectrumOptions& options = first.options;
    QStringList means;
    for (const SpectrumSheet::Column& column : sheet.columns) {
        const std::complex<double> mean = column.spectrum.removedMean;
        QString text = roundedNumber(mean.real(), 9);
        if (mean.imag() != 0)
            text += (mean.imag() < 0 ? "" : "+") + roundedNumber(mean.imag(), 9) + 'j';
        means << (text + ' ' + column.unit).trimmed();
    }
    const auto frequency = [&](double value) {
        return roundedNumber(value, 9) + ' ' + sheet.frequencyUnit;
    };
    SettingsRecord settings = {
        {"window", windowsOf(sheet)},
        {"detrend", detrends[static_cast<int>(options.detrend)].key},
        {"scale",
         wantsPhase(first) ? "phase" : spectrumScales[static_cast<int>(options.scale)].key},
        {"segment", QString::number(options.segment)},
        {"overlap", exactNumber(first.segments > 1 ? options.overlap : 0)},
        {"segments", QString::number(first.segments)},
        {"padding", QString::number(options.padding)},
        {"resolution", frequency(first.resolution())},
        {"noise bandwidth",
         ofEachColumn(sheet, [&](const Spectrum& own) { return frequency(own.noiseBandwidth); })},
        {"removed mean", means.join("; ")}};
    if (options.maxHold)
        settings.emplace_back("averaging", "max hold");
    for (const SpectrumSheet::Column& column : sheet.columns) {
        const QString of = sheet.columns.size() > 1 ? ", " + column.name : QString();
        for (const auto& [name, value] : column.spectrum.method)
            settings.emplace_back(name + of, value);
        if (column.spectrum.falseAlarmLevel > 0)
            settings.emplace_back("1% false-alarm amplitude" + of,
                                  withUnit(column.spectrum.falseAlarmLevel, column.unit));
    }
    for (const auto& entry : sheet.origin)
        settings.push_back(entry);
    return settings;
}

/// A column of frequencies stands before each run of spectra that share them.
Table spectrumTable(const SpectrumSheet& sheet) {
    const Spectrum& first = sheet.columns.front().spectrum;
    Table table;
    const auto add = [&](const QString& name, const Spectrum& spectrum, auto value,
                         bool singlePrecision) {
        table.rows = std::max(table.rows, spectrum.size());
        table.columns.push_back({name,
                                 [&spectrum, value](std::size_t bin) {
                                     return bin < spectrum.size() ? value(spectrum, bin) : NAN;
                                 },
                                 singlePrecision});
    };
    const Spectrum* grid = nullptr;
    for (const SpectrumSheet::Column& column : sheet.columns) {
        const Spectrum& own = column.spectrum;
        if (grid == nullptr || own.size() != grid->size() || own.spacing() != grid->spacing())
            add(nameWithUnit(grid == nullptr ? "frequency" : "frequency of " + column.name,
                             sheet.frequencyUnit),
                own, std::mem_fn(&Spectrum::frequency), false);
        grid = &own;
        // Squares can leave a float's range.
        add(nameWithUnit(column.name, exportedUnit(sheet, column)), own, exportedValue,
            !isSquared(own.options.scale));
    }
    if (sheet.shaftSpeed > 0)
        add(
            "order", first,
            [speed = sheet.shaftSpeed](const Spectrum& own, std::size_t bin) {
                return own.frequency(bin) / speed;
            },
            false);
    return table;
}

Figure spectrumFigure(const SpectrumSheet& sheet) {
    const Spectrum& first = sheet.columns.front().spectrum;
    Figure figure{.title =
                      first.envelopeHigh > 0 ? Text::tr("Envelope spectrum") : Text::tr("Spectrum"),
                  .x = sheet.x,
                  .y = sheet.y};
    figure.subtitle = Text::tr("%1 window, resolution %2, noise bandwidth %3", windowsOf(sheet),
                               withUnit(first.resolution(), sheet.frequencyUnit),
                               ofEachColumn(sheet, [&](const Spectrum& own) {
                                   return withUnit(own.noiseBandwidth, sheet.frequencyUnit);
                               }));
    figure.subtitle[0] = figure.subtitle[0].toUpper();
    if (first.segments > 1)
        figure.subtitle +=
            Text::tr(first.options.maxHold ? PHASOR_LABEL(", greatest of %1 segments")
                                           : PHASOR_LABEL(", %1 segments averaged"),
                     first.segments);
    for (const auto& [name, value] : first.method)
        figure.subtitle += ", " + name + ' ' + value;
    QStringList units;
    for (const SpectrumSheet::Column& column : sheet.columns)
        units << exportedUnit(sheet, column);
    units.removeDuplicates();
    const double centre = sheet.x.logarithmic ? 0 : sheet.centre;
    const double perOrder = sheet.shaftSpeed > 0 ? sheet.shaftSpeed : 1;
    if (first.envelopeHigh > 0 && !figure.x.maximum)
        figure.x.maximum = envelopeReach(first);
    for (std::optional<double>* limit : {&figure.x.minimum, &figure.x.maximum})
        if (*limit)
            **limit = (**limit + centre) / perOrder;
    figure.x.label = sheet.shaftSpeed > 0 ? Text::tr("Order") : Text::tr("Frequency");
    figure.x.unit = sheet.shaftSpeed > 0 ? QString() : sheet.frequencyUnit;
    figure.y.label = wantsPhase(first) ? Text::tr("Phase") : scaleLabel(first.options.scale);
    figure.y.unit = units.join(", ");

    Extremes range;
    for (const SpectrumSheet::Column& column : sheet.columns) {
        const Spectrum& spectrum = column.spectrum;
        FigureCurve curve{.y = std::vector<double>(spectrum.size()),
                          .xStart = (centre + spectrum.frequency(0)) / perOrder,
                          .xStep = spectrum.spacing() / perOrder,
                          .colour = column.colour};
        if (sheet.columns.size() > 1)
            curve.name =
                nameWithUnit(column.name, units.size() > 1 ? exportedUnit(sheet, column) : "");
        for (std::size_t bin = 0; bin < spectrum.size(); ++bin) {
            curve.y[bin] = exportedValue(spectrum, bin);
            range.include(curve.y[bin]);
        }
        figure.curves.push_back(std::move(curve));
    }
    if (first.falseAlarmLevel > 0 && sheet.columns.size() == 1 && !wantsPhase(first))
        figure.curves.push_back(
            {.name = Text::tr("1% false alarms"),
             .x = {first.spacing() / perOrder, first.rate / 2 / perOrder},
             .y = std::vector(2, first.toneValue(first.falseAlarmLevel, first.options.scale)),
             .dashed = true});
    if (const Spectrum& front = sheet.columns.at(sheet.marked).spectrum; !wantsPhase(front))
        for (const SignalPeak& peak : peaksOf(front, 5)) {
            const double place = (centre + peak.frequency) / perOrder;
            figure.peaks.push_back({place, front.toneValue(peak.amplitude, front.options.scale),
                                    withUnit(place, figure.x.unit, centre != 0 ? 7 : 4)});
        }
    constexpr double deepestLevel = 160; // dB; below this lies only rounding
    if (isDecibels(first.options.scale) && !figure.y.minimum &&
        range.low < range.high - deepestLevel)
        figure.y.minimum = range.high - deepestLevel;
    return figure;
}

} // namespace

SettingsRecord originOf(const Subject& subject) {
    const Signal& signal = subject.signal();
    const Stretch stretch = subject.stretch.within(signal.length());
    const QString unit = signal.axisUnit == "s" ? "Hz" : "per " + signal.axisUnit;
    SettingsRecord record{
        {"rate", signal.rate ? exactNumber(*signal.rate) + ' ' + unit : "unknown"},
        {"first sample", QString::number(stretch.begin)},
        {"samples", QString::number(stretch.size())}};
    if (signal.centre)
        record.emplace_back("centre frequency", exactNumber(*signal.centre) + " Hz");
    record.insert(record.end(), subject.origin.begin(), subject.origin.end());
    return record;
}

Report spectrumReport(const Subject& subject, const SpectrumOptions& options, Job& job) {
    const Signal& signal = subject.signal();
    if (options.part == SpectrumPart::Complex)
        throw UsageError("a signal's spectrum is written as magnitude or phase. For complex values "
                         "use 'phasor fft'");
    const auto sheet =
        std::make_shared<SpectrumSheet>(SpectrumSheet{.centre = SignalAxes(signal).centre,
                                                      .frequencyUnit = nativeFrequencyUnit(signal),
                                                      .origin = originOf(subject)});
    sheet->add(subject, rateOf(signal), options, job);
    Report report = reportOf(sheet);
    // Numbers stay in the native unit, for scripts; a picture takes the one that reads best.
    report.figure = [sheet, axes = SignalAxes(signal)] {
        SpectrumSheet drawn = *sheet;
        drawn.frequencyUnit = axes.frequencyUnit;
        drawn.shaftSpeed *= axes.frequencyScale;
        for (SpectrumSheet::Column& column : drawn.columns) {
            column.spectrum.rate *= axes.frequencyScale;
            column.spectrum.noiseBandwidth *= axes.frequencyScale;
        }
        return spectrumFigure(drawn);
    };
    return report;
}

void SpectrumSheet::add(const Subject& subject, double rate, const SpectrumOptions& options,
                        Job& job) {
    const Signal& signal = subject.signal();
    if (const std::size_t length = subject.signal().length(); options.segment > length)
        job.warn("the segment is longer than the %1 samples, so they are taken as one", length);
    for (std::size_t c = 0; c < subject.channelCount(); ++c) {
        Job share = stepOf(job, c, subject.channelCount());
        columns.push_back(
            {subject.nameAt(c),
             options.conditioning.unitFor(valueUnit(signal, subject.channelAt(c)), signal),
             analyse(signal, subject.trace(c), rate, options, share, subject.stretch)});
    }
    if (options.shaftSpeed && subject.fileName.isEmpty())
        shaftSpeed = Sampling::of(signal).cyclesPerSample(*options.shaftSpeed) * rate;
    for (const Subject& other : subject.others) {
        // Segments of the same duration have the same resolution.
        const double faster = relativeRate(other, signal);
        SpectrumOptions own = options;
        own.segment = std::min<std::size_t>(
            std::lround(static_cast<double>(options.segment) * faster), other.signal().length());
        add(other, rate * faster, own, job);
    }
}

double relativeRate(const Subject& other, const Signal& own) {
    const double rate = plottedRate(other.signal(), own);
    if (rate == 0)
        throw Error("%1 is in %2 and this signal in %3, so they share no axis", other.fileName,
                    nativeFrequencyUnit(other.signal()), nativeFrequencyUnit(own));
    return rate / SignalAxes(own).rate;
}

double envelopeReach(const Spectrum& spectrum) {
    const std::vector<SignalPeak> peaks = peaksOf(spectrum, 3);
    double reach = peaks.empty() ? INFINITY : 0;
    for (const SignalPeak& peak : peaks)
        reach = std::max(reach, 3.5 * peak.frequency);
    return std::min({reach, spectrum.envelopeHigh - spectrum.envelopeLow, spectrum.rate / 2});
}

Report reportOf(const std::shared_ptr<const SpectrumSheet>& sheet) {
    if (const Spectrum& first = sheet->columns.front().spectrum;
        wantsPhase(first) && first.bins.empty())
        throw UsageError(
            "averaged segments have no phase. Measure in one piece, with no --segment");
    return {.table = [sheet] { return spectrumTable(*sheet); },
            .figure = [sheet] { return spectrumFigure(*sheet); },
            .settings = settingsOf(*sheet)};
}

QString windowsOf(const SpectrumSheet& sheet) {
    return ofEachColumn(sheet, [](const Spectrum& own) { return own.options.window.name(); });
}

} // namespace phasor
