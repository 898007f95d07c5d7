#include "app/measure/band_levels.h"

#include "app/data/numbers.h"
#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/spectrum_report.h"

#include <bit>

namespace phasor {
namespace {

struct BandColumn {
    QString name;
    QString unit;
    std::vector<double> rms;

    /// Sound pressure is told against 20 µPa, as every meter does.
    double levelOf(double value) const {
        return 20 * std::log10(value / (unit == "Pa" ? 2e-5 : 1));
    }
    QString levelUnit() const {
        return unit == "Pa" ? "dB SPL" : scaleUnit(SpectrumScale::DecibelRms, unit, {});
    }
};

/// NaN where the band is not wholly in the spectrum. A bin on an edge is shared.
double rmsBetween(const Spectrum& spectrum, double low, double high) {
    if (high > spectrum.rate / 2 * 1.001)
        return NAN;
    const double step = spectrum.spacing();
    double power = 0;
    for (std::size_t k = spectrum.nearestBin(low); k <= spectrum.nearestBin(high); ++k)
        power += spectrum.value(k, SpectrumScale::Density) *
                 std::max(0.0, std::min(high, spectrum.frequency(k) + step / 2) -
                                   std::max(low, spectrum.frequency(k) - step / 2));
    return std::sqrt(power);
}

/// The rounded frequency that a band is called by.
double nominalOf(int third) {
    constexpr double names[] = {1, 1.25, 1.6, 2, 2.5, 3.15, 4, 5, 6.3, 8};
    return toDigits(names[(third % 10 + 10) % 10] * std::pow(10, std::floor(third / 10.0)), 3);
}

} // namespace

Report BandLevels::measure(const Subject& subject, Job& job) const {
    const Signal& signal = subject.signal();
    if (signal.isComplex() || !Sampling::of(signal).understands("Hz"))
        throw Error(
            "octave bands are for a real signal with a sample rate in Hz. Set one (--rate)");
    const double rate = rateOf(signal);
    const std::size_t size = subject.stretch.within(signal.length()).size();
    // Hann segments that overlap by three quarters weigh all but the ends alike.
    const std::size_t segment =
        std::bit_ceil(std::max<std::size_t>(std::lround(2 * rate), 1 << 14));
    SpectrumSheet sheet;
    sheet.add(subject, rate,
              {.automaticWindow = true,
               .segment = size >= 4 * segment ? segment : 0,
               .overlap = 0.75,
               .conditioning = conditioning},
              job);

    const int stride = thirds ? 1 : 3;
    const double half = std::pow(10, stride / 20.0);
    const double lowest =
        std::max(4 * sheet.columns.front().spectrum.resolution() / (half - 1 / half),
                 signal.audioFormat != 0 ? 12.0 : 0);
    std::vector<double> names;
    std::vector<double> lows;
    std::vector<double> highs;
    for (int third = stride * static_cast<int>(std::ceil(10 * std::log10(lowest) / stride));
         std::pow(10, third / 10.0) * half < rate / 2 * 1.001; third += stride) {
        names.push_back(nominalOf(third));
        lows.push_back(std::pow(10, third / 10.0) / half);
        highs.push_back(lows.back() * half * half);
    }
    if (names.empty())
        throw Error("%1 samples are too few to fill a band", size);

    const QString weighted =
        QStringList{"", "A-weighted", "C-weighted"}[static_cast<int>(conditioning.weighting)];
    Table table{.columns = {TableColumn::of("frequency (Hz)", names).keyed("frequency")},
                .rows = names.size()};
    Figure figure{.title = thirds ? Text::tr("Third-octave bands") : Text::tr("Octave bands"),
                  .x = {Text::tr("Frequency"), "Hz", true}};
    std::vector<double> rowBands;
    std::vector<double> rowRms;
    std::vector<double> rowLevels;
    QStringList rowNames;
    QStringList units;
    QStringList totals;
    for (const SpectrumSheet::Column& measured : sheet.columns) {
        BandColumn column{measured.name, measured.unit};
        FigureCurve curve{sheet.columns.size() > 1 ? column.name : QString()};
        double power = 0;
        for (std::size_t b = 0; b < names.size(); ++b) {
            const double rms =
                column.rms.emplace_back(rmsBetween(measured.spectrum, lows[b], highs[b]));
            power += std::isnan(rms) ? 0 : rms * rms;
            curve.x.insert(curve.x.end(), {lows[b], highs[b]});
            curve.y.insert(curve.y.end(), 2, column.levelOf(rms));
            rowBands.push_back(names[b]);
            rowRms.push_back(rms);
            rowLevels.push_back(column.levelOf(std::max(rms, 1e-20)));
            rowNames << column.name;
        }
        table.columns.push_back(
            decibels ? TableColumn::of(nameWithUnit(column.name, column.levelUnit()),
                                       {rowLevels.end() - std::ssize(names), rowLevels.end()}, true)
                     : TableColumn::of(nameWithUnit(column.name, column.unit), column.rms, true));
        units << column.levelUnit();
        totals << QString::number(column.levelOf(std::sqrt(power)), 'f', 1) + ' ' +
                      column.levelUnit();
        figure.curves.push_back(std::move(curve));
    }
    units.removeDuplicates();
    figure.y = {Text::tr("Level"), units.join(", ")};
    figure.subtitle = Text::tr("In all bands %1 %2", totals.join("; "), weighted).trimmed();

    Table findings{
        .columns =
            {TableColumn::of("frequency (Hz)", rowBands).keyed("frequency"),
             TableColumn::of(nameWithUnit("rms", units.size() == 1 ? sheet.columns[0].unit : ""),
                             rowRms)
                 .keyed("rms"),
             TableColumn::of(nameWithUnit("level", units.join(", ")), rowLevels).keyed("level_db"),
             {.name = "channel",
              .text = [rowNames](std::size_t row) { return rowNames[static_cast<qsizetype>(row)]; },
              .key = "channel"}},
        .rows = rowBands.size()};
    Report report{.table = [table] { return table; },
                  .figure = [figure] { return figure; },
                  .findings = std::move(findings),
                  .settings = originOf(subject)};
    report.settings.emplace_back("bands to the octave", widths[thirds ? 1 : 0].key);
    std::ranges::copy(sheet.columns.front().spectrum.method, std::back_inserter(report.settings));
    return report;
}

} // namespace phasor
