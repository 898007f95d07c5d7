#include "ui/workspaces/signal/signal_workspace.h"

#include "app/measure/signal/analysis.h"
#include "ui/workspaces/measurement_pane.h"

namespace phasor {
namespace {

FigureAxis figureAxisOf(const QCPAxis* axis) {
    return {.logarithmic = axis->scaleType() == QCPAxis::stLogarithmic,
            .minimum = axis->range().lower,
            .maximum = axis->range().upper};
}

/// Measures the spectra in view again, whatever jobs are still to finish.
Export::Writer spectrumWriter(const SignalModel& model, const PlotView& plot) {
    const AnalyserSettings& settings = model.settings();
    SpectrumSheet frame{.centre = model.axes().centre,
                        .frequencyUnit = model.axes().frequencyUnit,
                        .x = figureAxisOf(plot.xAxis)};
    if (!settings.showsPhase() && !model.spectra().curves().empty())
        frame.y = figureAxisOf(plot.yAxis);
    const bool overlays =
        settings.shown == Shown::ResultOverOriginal && !model.document().recipe().changesNothing();
    return [=, front = model.subject(settings.shown), behind = model.subject(Shown::Original),
            asked = settings.optionsFor(model.stretch().size()), picks = settings.picksSegment(),
            rate = model.axes().rate, twoSided = settings.twoSided](const QString& path, Job& job) {
        const auto sheet = std::make_shared<SpectrumSheet>(frame);
        Subject original = behind(job);
        original.others.clear();
        SpectrumOptions options = asked;
        if (picks)
            options.segment = automaticSegmentFor(original.signal(), original.trace(0), options,
                                                  job, original.stretch);
        const auto add = [&](Subject subject, const QString& suffix, const QColor& colour) {
            std::ranges::sort(subject.channels);
            sheet->origin = originOf(subject);
            const std::size_t first = sheet->columns.size();
            sheet->add(subject, rate, options, job);
            for (SpectrumSheet::Column& column :
                 std::span(sheet->columns).subspan(first, subject.channelCount()))
                column = {column.name + suffix, column.unit,
                          twoSided ? withBothSides(column.spectrum) : column.spectrum, colour};
        };
        const bool isPicture = isFigurePath(path);
        if (isPicture && overlays)
            add(original, Text::tr(", original"), QColor(0xb4bac4));
        add(front(job), isPicture && overlays ? Text::tr(", result") : QString(), {});
        writeReport(reportOf(sheet), path, job);
    };
}

} // namespace

std::vector<Export> signalExports(SignalModel& model, const PlotView& spectrumPlot) {
    std::vector<Export> exports = standardExports(model.workspace());
    exports.front() = resultExport(model.document(), false, model.live());
    exports.back() = resultExport(model.document(), true, model.live());
    exports[1].prepare = exports[2].prepare = [&] { return spectrumWriter(model, spectrumPlot); };
    return exports;
}

} // namespace phasor
