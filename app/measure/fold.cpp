#include "app/measure/fold.h"

#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/measure/signal/analysis.h"
#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/signal_peaks.h"
#include "app/measure/signal/spectrum_report.h"
#include "app/measure/uneven/observations.h"

#include <Eigen/Dense>
#include <numbers>

namespace phasor {
namespace {

Observations readingsOf(const Trace& trace, Stretch stretch) {
    if (auto seen = Observations::of(trace, stretch))
        return std::move(*seen);
    checkFreeMemory(24.0 * static_cast<double>(stretch.size()));
    Observations all{.span = stretch.size()};
    for (std::size_t i = 0; i < stretch.size(); ++i) {
        all.places.push_back(static_cast<double>(i));
        all.values.push_back(trace.at(stretch.begin + i));
    }
    return all;
}

/// Takes out a parabola, less its mean. The cycle is fitted with it, so that none of that is taken.
void removeDrift(Observations& seen, double cyclesPerSample) {
    using Terms = Eigen::Vector<double, 5>;
    const auto termsAt = [&](double place) {
        const double along = 2 * place / static_cast<double>(seen.span) - 1;
        const std::complex<double> turn =
            std::polar(1.0, 2 * std::numbers::pi * cyclesPerSample * place);
        return Terms(along, along * along - 1.0 / 3, 1, turn.real(), turn.imag());
    };
    Eigen::Matrix<double, 5, 5> normal = Eigen::Matrix<double, 5, 5>::Zero();
    Terms moments = Terms::Zero();
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const Terms terms = termsAt(seen.places[i]);
        normal += terms * terms.transpose();
        moments += terms * (seen.values[i] - seen.values.front());
    }
    const Eigen::Vector2d drift = normal.ldlt().solve(moments).head<2>();
    for (std::size_t i = 0; i < seen.size(); ++i)
        seen.values[i] -= drift.dot(termsAt(seen.places[i]).head<2>());
}

/// Two periods, so that the shape shows whole wherever it starts.
std::vector<FigureCurve> foldedCurves(const std::vector<double>& phases,
                                      const std::vector<double>& values, double samplesInPeriod) {
    constexpr std::size_t mostDots = 4000;
    FigureCurve dots{.name = Text::tr("Readings"), .dotted = true};
    for (std::size_t dot = 0; dot < std::min(phases.size(), mostDots); ++dot) {
        // An even stride could keep step with the period.
        const std::size_t i = phases.size() <= mostDots ? dot : dot * dot * 7919 % phases.size();
        dots.x.insert(dots.x.end(), {phases[i], phases[i] + 1});
        dots.y.insert(dots.y.end(), 2, values[i]);
    }
    const auto bins = static_cast<std::size_t>(std::clamp(
        std::sqrt(phases.size()), 4.0, std::max(128.0, std::min(samplesInPeriod, 1024.0))));
    std::vector<Eigen::Vector3d> sums(bins, Eigen::Vector3d::Zero());
    for (std::size_t i = 0; i < phases.size(); ++i)
        sums[std::min(bins - 1, static_cast<std::size_t>(phases[i] * static_cast<double>(bins)))] +=
            Eigen::Vector3d(phases[i], values[i], 1);
    FigureCurve mean{.name = Text::tr("Mean")};
    for (const int turn : {0, 1})
        for (const Eigen::Vector3d& sum : sums)
            if (sum[2] > 0) {
                mean.x.push_back(turn + sum[0] / sum[2]);
                mean.y.push_back(sum[1] / sum[2]);
            }
    return {dots, mean};
}

} // namespace

void Fold::visitFields(FieldVisitor& visitor) {
    visitor.visitOptional(
        {.key = "period",
         .label = PHASOR_LABEL("Period"),
         .tip = PHASOR_LABEL(
             "Such as 2.58h, or a frequency such as 50Hz; by default that of the strongest peak"),
         .blank = PHASOR_LABEL("the chosen peak's"),
         .option = "period"},
        period);
    detrended = !visitor.visited({.key = "keep_trend",
                                  .label = PHASOR_LABEL("Keep the trend"),
                                  .tip = PHASOR_LABEL("Otherwise a slow drift is taken out first"),
                                  .option = "keep-trend"},
                                 !detrended);
}

Report Fold::measure(const Subject& subject, Job& job) const {
    const Signal& signal = subject.signal();
    const Stretch stretch = subject.stretch.within(signal.length());
    const Trace trace = subject.trace(0);
    if (signal.isComplex())
        throw Error("only a real signal can be folded");
    if (period && period->unit.isEmpty())
        throw UsageError("give the period its unit, as in 2.58h, 20ms, 12samples or 50Hz");
    double frequency = period ? Sampling::of(signal).cyclesPerSample(*period)
                              : std::abs(subject.chosenFrequency.value_or(0));
    if (frequency == 0) {
        const auto peaks = peaksOf(analyse(signal, trace, 1, {}, job, stretch));
        if (peaks.empty())
            throw Error("no cycle stands out in '%1'; give a period", subject.nameAt(0));
        frequency = peaks.front().frequency;
    }
    Observations seen = readingsOf(trace, stretch);
    if (detrended && frequency * static_cast<double>(seen.span) > 3)
        removeDrift(seen, frequency);
    std::vector<double> phases = std::move(seen.places);
    for (double& phase : phases)
        phase = phase * frequency - std::floor(phase * frequency);

    const SignalAxes axes(signal);
    const QString name = subject.nameAt(0);
    const QString unit = valueUnit(signal, subject.channelAt(0));
    Figure figure{.title = Text::tr("Folded"),
                  .subtitle =
                      Text::tr("Period %1", axes.durationText(axes.timeStep / frequency, 7)),
                  .x = {Text::tr("Phase"), {}, false, 0, 2},
                  // A star is the brighter, the lower its magnitude.
                  .y = {.label = name, .unit = unit, .reversed = name == "mag" || unit == "mag"},
                  .curves = foldedCurves(phases, seen.values, 1 / frequency)};
    Table table{.columns = {TableColumn::of("phase", phases),
                            TableColumn::of(nameWithUnit(name, unit), seen.values)},
                .rows = phases.size()};
    Report report{.table = [table] { return table; },
                  .figure = [figure] { return figure; },
                  .settings = originOf(subject)};
    report.settings.emplace_back("period", exactNumber(1 / frequency / rateOf(signal)) + ' ' +
                                               (signal.rate ? signal.axisUnit : "samples"));
    return report;
}

} // namespace phasor
