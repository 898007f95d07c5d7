#include "ui/workspaces/signal/signal_workspace.h"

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
            curves = model.spectra().curves(), options = model.spectrumOptions(),
            rate = model.axes().rate, twoSided = settings.twoSided](const QString& path, Job& job) {
        const auto sheet = std::make_shared<SpectrumSheet>(frame);
        const auto add = [&](Subject subject, const QString& suffix, const QColor& colour) {
            std::ranges::sort(subject.channels);
            sheet->origin = originOf(subject);
            sheet->add(subject, rate, options, job);
            for (SpectrumSheet::Column& column :
                 std::span(sheet->columns).last(subject.channelCount()))
                column = {column.name + suffix, column.unit,
                          twoSided ? withBothSides(column.spectrum) : column.spectrum, colour};
        };
        const bool isPicture = isFigurePath(path);
        if (isPicture && overlays)
            add(behind(job), Text::tr(", original"), QColor(0xb4bac4));
        add(front(job), isPicture && overlays ? Text::tr(", result") : QString(), {});
        for (const SpectrumCurve& curve : curves)
            if (isPicture && curve.look.role == CurveLook::Role::OtherFile)
                sheet->columns
                    .emplace_back(SpectrumSheet::Column{curve.look.name, curve.look.unit,
                                                        curve.plotted->spectrum()})
                    .spectrum.options.scale = options.scale;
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
