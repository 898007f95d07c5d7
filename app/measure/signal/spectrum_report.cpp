#include "app/measure/signal/spectrum_report.h"

#include "app/data/numbers.h"
#include "app/measure/signal/envelope.h"
#include "app/measure/signal/signal_axes.h"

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
    for (const auto& entry : sheet.origin)
        settings.push_back(entry);
    return settings;
}

Table spectrumTable(const SpectrumSheet& sheet) {
    const Spectrum& first = sheet.columns.front().spectrum;
    Table table{.rows = first.size()};
    table.columns.push_back({nameWithUnit("frequency", sheet.frequencyUnit),
                             [&first](std::size_t bin) { return first.frequency(bin); }});
    // Squares can leave a float's range.
    const bool squared = first.options.scale >= SpectrumScale::Power;
    for (const SpectrumSheet::Column& column : sheet.columns)
        table.columns.push_back(
            {nameWithUnit(column.name, exportedUnit(sheet, column)),
             [&column](std::size_t bin) { return exportedValue(column.spectrum, bin); }, !squared});
    return table;
}

Figure spectrumFigure(const SpectrumSheet& sheet) {
    const Spectrum& first = sheet.columns.front().spectrum;
    Figure figure{.title = Text::tr("Spectrum"), .x = sheet.x, .y = sheet.y};
    figure.subtitle = Text::tr("%1 window, resolution %2, noise bandwidth %3", windowsOf(sheet),
                               withUnit(first.resolution(), sheet.frequencyUnit),
                               ofEachColumn(sheet, [&](const Spectrum& own) {
                                   return withUnit(own.noiseBandwidth, sheet.frequencyUnit);
                               }));
    if (first.segments > 1)
        figure.subtitle += Text::tr(", %1 segments averaged", first.segments);
    QStringList units;
    for (const SpectrumSheet::Column& column : sheet.columns)
        units << exportedUnit(sheet, column);
    units.removeDuplicates();
    const double centre = sheet.x.logarithmic ? 0 : sheet.centre;
    for (std::optional<double>* limit : {&figure.x.minimum, &figure.x.maximum})
        if (*limit)
            **limit += centre;
    figure.x.label = Text::tr("Frequency");
    figure.x.unit = sheet.frequencyUnit;
    figure.y.label = wantsPhase(first) ? Text::tr("Phase") : scaleLabel(first.options.scale);
    figure.y.unit = units.join(", ");

    Extremes range;
    for (const SpectrumSheet::Column& column : sheet.columns) {
        const Spectrum& spectrum = column.spectrum;
        FigureCurve curve{.y = std::vector<double>(spectrum.size()),
                          .xStart = centre + spectrum.frequency(0),
                          .xStep = spectrum.spacing(),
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
    if (const std::size_t length = subject.signal().length(); options.segment > length)
        job.warn("the segment is longer than the %1 samples, so they are taken as one", length);
    for (std::size_t c = 0; c < subject.channelCount(); ++c) {
        Job share = stepOf(job, c, subject.channelCount());
        columns.push_back(
            {subject.trace(c).channel().name, valueUnit(subject.signal(), subject.channelAt(c)),
             measureSpectrum(subject.trace(c), rate, options, share, subject.stretch)});
    }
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
