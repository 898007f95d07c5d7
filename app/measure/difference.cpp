#include "app/measure/difference.h"

#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/spectrum_report.h"

#include <bit>

namespace phasor {
namespace {

/// In dB of power density, which noise and tones both keep at any rate. NaN beyond the spectrum.
double densityAt(const Spectrum& spectrum, double frequency) {
    const double bin = (frequency - spectrum.frequency(0)) / spectrum.spacing();
    if (bin < -1e-6 || bin > static_cast<double>(spectrum.size() - 1) + 1e-6)
        return NAN;
    const std::size_t left =
        std::min(static_cast<std::size_t>(std::max(bin, 0.0)), spectrum.size() - 2);
    const double density = std::lerp(spectrum.value(left, SpectrumScale::Density),
                                     spectrum.value(left + 1, SpectrumScale::Density),
                                     bin - static_cast<double>(left));
    return 10 * std::log10(std::max(density, 1e-40));
}

} // namespace

Report Difference::measure(const Subject& subject, Job& job) const {
    const Signal& signal = subject.signal();
    if (subject.others.empty() && subject.channelCount() < 2)
        throw Error("a difference needs a second channel, or a file to compare with (--compare)");
    // Files are compared in the same channel, where they have it.
    Subject compared = subject;
    auto shortest = static_cast<double>(subject.stretch.within(signal.length()).size());
    for (Subject& other : compared.others) {
        compared.channels = {subject.channelAt(0)};
        other.channels = {
            subject.channelAt(0) < other.signal().channels.size() ? subject.channelAt(0) : 0};
        shortest = std::min(shortest, static_cast<double>(other.signal().length()) /
                                          relativeRate(other, signal));
    }
    if (shortest < 8)
        throw Error("there are too few samples to compare");
    const auto usual = std::bit_floor(
        static_cast<std::size_t>(std::clamp(shortest / 24, std::min(shortest, 256.0), 0x1p14)));
    SpectrumSheet sheet;
    sheet.add(compared, rateOf(signal),
              {.segment = segment > 0 ? std::max<std::size_t>(segment, 8) : usual}, job);

    const SignalAxes axes(signal);
    const SpectrumSheet::Column& first = sheet.columns.front();
    std::vector<double> frequencies;
    for (std::size_t k = signal.isComplex() ? 0 : 1; k < first.spectrum.size(); ++k)
        frequencies.push_back(first.spectrum.frequency(k));
    Table table{.columns = {TableColumn::of(nameWithUnit("frequency", nativeFrequencyUnit(signal)),
                                            frequencies)},
                .rows = frequencies.size()};
    Figure figure{
        .title = Text::tr("Difference of spectra"),
        .subtitle =
            Text::tr("Against %1, resolution %2", first.name,
                     axes.shortFrequencyText(first.spectrum.resolution() * axes.frequencyScale, 4)),
        .x = {Text::tr("Frequency"), axes.frequencyUnit},
        .y = {Text::tr("Power density"),
              Text::tr("dB re 1 %1",
                       scaleUnit(SpectrumScale::Density, first.unit, nativeFrequencyUnit(signal)))},
        .below = {{.y = {Text::tr("Difference"), "dB"}, .curves = {{}}}}};
    for (const SpectrumSheet::Column& column : sheet.columns) {
        FigureCurve level{.name = column.name,
                          .xStart = frequencies.front() * axes.frequencyScale,
                          .xStep = first.spectrum.spacing() * axes.frequencyScale};
        FigureCurve apart{.xStart = level.xStart, .xStep = level.xStep};
        for (const double frequency : frequencies) {
            level.y.push_back(densityAt(column.spectrum, frequency));
            apart.y.push_back(level.y.back() - densityAt(first.spectrum, frequency));
        }
        figure.curves.push_back(std::move(level));
        if (&column == &first)
            continue;
        if (column.unit != first.unit)
            job.warn(
                "'%1' and '%2' are in different units, which the difference takes no account of",
                column.name, first.name);
        table.columns.push_back(
            TableColumn::of(Text::tr("%1 over %2 (dB)", column.name, first.name), apart.y, true));
        figure.below.front().curves.push_back(std::move(apart));
    }
    Report report{.table = [table] { return table; },
                  .figure = [figure] { return figure; },
                  .settings = originOf(subject)};
    report.settings.emplace_back("segment", QString::number(first.spectrum.options.segment));
    return report;
}

} // namespace phasor
