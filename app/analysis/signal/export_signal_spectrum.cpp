#include "app/analysis/signal/export_signal_spectrum.h"

#include "app/analysis/signal/envelope.h"
#include "app/analysis/signal/signal_axes.h"
#include "app/data/numbers.h"
#include "app/io/input.h"
#include "app/io/npy.h"
#include "app/io/table_writer.h"

namespace phasor {
namespace {

enum class SpectrumFile { Table, Array, Figure };

SpectrumFile spectrumFileOf(const QString& path) {
    const QString extension = extensionOf(path);
    if (path == "-" || extension == "csv" || extension == "tsv")
        return SpectrumFile::Table;
    if (extension == "npy")
        return SpectrumFile::Array;
    if (isFigurePath(path))
        return SpectrumFile::Figure;
    throw UsageError(
        Text::tr("%1: a signal's spectrum is written as .csv, .npy, .png, .svg or .pdf").arg(path));
}

bool wantsPhase(const Spectrum& spectrum) {
    return spectrum.options.part == SpectrumPart::Phase;
}

double exportedValue(const Spectrum& spectrum, std::size_t bin) {
    return wantsPhase(spectrum) ? spectrum.phase(bin) : spectrum.value(bin, spectrum.options.scale);
}

QString exportedUnit(const SpectrumSheet& sheet, const SpectrumSheet::Column& column) {
    const Spectrum& spectrum = *column.spectrum;
    return wantsPhase(spectrum)
               ? "rad"
               : scaleUnit(spectrum.options.scale, column.unit, sheet.frequencyUnit);
}

/// One text where all columns agree, and otherwise each column's in turn.
QString ofEachColumn(const SpectrumSheet& sheet,
                     const std::function<QString(const Spectrum&)>& textOf) {
    QStringList texts;
    for (const SpectrumSheet::Column& column : sheet.columns)
        texts << textOf(*column.spectrum);
    return texts.count(texts.first()) == texts.size() ? texts.first() : texts.join("; ");
}

SettingsRecord settingsOf(const SpectrumSheet& sheet) {
    const Spectrum& first = *sheet.columns.front().spectrum;
    const SpectrumOptions& options = first.options;
    QStringList means;
    for (const SpectrumSheet::Column& column : sheet.columns) {
        const std::complex<double> mean = column.spectrum->removedMean;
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
        {"detrend", detrendNames[static_cast<int>(options.detrend)]},
        {"scale",
         wantsPhase(first) ? "phase" : spectrumScaleNames[static_cast<int>(options.scale)]},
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
    const Spectrum& first = *sheet.columns.front().spectrum;
    Table table{.settings = settingsOf(sheet), .rows = first.size()};
    table.columns.push_back({nameWithUnit("frequency", sheet.frequencyUnit),
                             [&first](std::size_t bin) { return first.frequency(bin); }});
    // Squares can leave a float's range.
    const bool squared = first.options.scale >= SpectrumScale::Power;
    for (const SpectrumSheet::Column& column : sheet.columns)
        table.columns.push_back(
            {nameWithUnit(column.name, exportedUnit(sheet, column)),
             [&column](std::size_t bin) { return exportedValue(*column.spectrum, bin); },
             !squared});
    return table;
}

void writeTableAsArray(const Table& table, const QString& path) {
    std::vector<double> values;
    values.reserve(table.rows * table.columns.size());
    for (std::size_t row = 0; row < table.rows; ++row)
        for (const TableColumn& column : table.columns)
            values.push_back(column.value(row));
    writeNpy(std::span<const double>(values), {table.rows, table.columns.size()}, path);
}

Figure spectrumFigure(const SpectrumSheet& sheet) {
    const Spectrum& first = *sheet.columns.front().spectrum;
    Figure figure{.title = Text::tr("Spectrum"), .x = sheet.x, .y = sheet.y};
    figure.subtitle = Text::tr("%1 window, resolution %2, noise bandwidth %3")
                          .arg(windowsOf(sheet), withUnit(first.resolution(), sheet.frequencyUnit),
                               ofEachColumn(sheet, [&](const Spectrum& own) {
                                   return withUnit(own.noiseBandwidth, sheet.frequencyUnit);
                               }));
    if (first.segments > 1)
        figure.subtitle += Text::tr(", %1 segments averaged").arg(first.segments);
    QStringList units;
    for (const SpectrumSheet::Column& column : sheet.columns)
        units << exportedUnit(sheet, column);
    units.removeDuplicates();
    figure.x.label = Text::tr("Frequency");
    figure.x.unit = sheet.frequencyUnit;
    figure.y.label = wantsPhase(first) ? Text::tr("Phase") : scaleLabel(first.options.scale);
    figure.y.unit = units.join(", ");

    Extremes range;
    for (const SpectrumSheet::Column& column : sheet.columns) {
        const Spectrum& spectrum = *column.spectrum;
        FigureCurve curve{.y = std::vector<double>(spectrum.size()),
                          .xStart = spectrum.frequency(0),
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

QString windowsOf(const SpectrumSheet& sheet) {
    return ofEachColumn(sheet, [](const Spectrum& own) { return own.options.window.name(); });
}

SettingsRecord originOf(const Signal& signal, Stretch stretch) {
    stretch = stretch.within(signal.length());
    const QString unit = signal.axisUnit == "s" ? "Hz" : "per " + signal.axisUnit;
    return {{"rate", signal.rate ? exactNumber(*signal.rate) + ' ' + unit : "unknown"},
            {"first sample", QString::number(stretch.begin)},
            {"samples", QString::number(stretch.size())}};
}

void exportSpectrum(const Signal& signal, const SpectrumOptions& options, const QString& path,
                    Job& job) {
    const bool isPicture = spectrumFileOf(path) == SpectrumFile::Figure;
    if (options.part == SpectrumPart::Complex)
        throw UsageError(Text::tr("a signal's spectrum is written as magnitude or phase. For "
                                  "complex values use 'phasor fft'"));
    std::vector<Spectrum> spectra = measureSpectra(signal, options, job);
    // Numbers stay in the native unit, for scripts; a picture takes the one that reads best.
    const SignalAxes axes(signal);
    SpectrumSheet sheet{.frequencyUnit =
                            isPicture ? axes.frequencyUnit : nativeFrequencyUnit(signal),
                        .origin = originOf(signal, {})};
    for (std::size_t c = 0; c < spectra.size(); ++c) {
        if (isPicture) {
            spectra[c].rate *= axes.frequencyScale;
            spectra[c].noiseBandwidth *= axes.frequencyScale;
        }
        sheet.columns.push_back({signal.channels[c].name, valueUnit(signal, c), &spectra[c]});
    }
    writeSpectra(sheet, path, job);
}

void writeSpectra(const SpectrumSheet& sheet, const QString& path, const Progress& progress) {
    const Spectrum& first = *sheet.columns.front().spectrum;
    if (wantsPhase(first) && first.bins.empty())
        throw UsageError(Text::tr("averaged segments have no phase. Measure in one piece, with no "
                                  "--segment"));
    switch (spectrumFileOf(path)) {
    case SpectrumFile::Table:
        writeTable(spectrumTable(sheet), path, progress);
        break;
    case SpectrumFile::Array:
        writeTableAsArray(spectrumTable(sheet), path);
        break;
    case SpectrumFile::Figure:
        writeFigure(spectrumFigure(sheet), path);
        break;
    }
}

} // namespace phasor
