#include "ui/workspaces/signal/signal_workspace.h"

#include "app/data/numbers.h"
#include "app/measure/signal/analysis.h"
#include "ui/workspaces/signal/spectrogram_pane.h"
#include "ui/workspaces/signal/spectrum_pane.h"
#include "ui/workspaces/signal/waveform_pane.h"
#include "ui/workspaces/standard_exports.h"

namespace phasor {
namespace {

FigureAxis figureAxisOf(const QCPAxis* axis) {
    return {.logarithmic = axis->scaleType() == QCPAxis::stLogarithmic,
            .minimum = axis->range().lower,
            .maximum = axis->range().upper};
}

/// What the pane draws over its curves, against its own frequencies.
Figure marksInView(const SignalModel& model, const SpectrumPane& pane) {
    constexpr int mostHarmonics = 100;
    const AnalyserSettings& settings = model.settings();
    Figure marks;
    for (const std::size_t which : {0, 1})
        if (const auto frequency = settings.cursors[which])
            marks.guides.push_back({.x = *frequency, .label = which == 0 ? "A" : "B"});
    const SpectrumCurve* measured = model.spectra().measured();
    if (const auto chosen = model.spectra().chosenPeak(); chosen && measured != nullptr) {
        const SignalPeak& peak = measured->plotted->peaks()[*chosen];
        // The strongest peak is ringed anyway.
        if (*chosen > 0 && !settings.showsPhase())
            marks.markers.push_back(
                {peak.frequency,
                 measured->plotted->spectrum().toneValue(peak.amplitude, settings.options.scale),
                 model.spectra().placeText(peak.frequency)});
        for (int n = 2; settings.harmonics && n <= mostHarmonics; ++n)
            marks.guides.push_back({.x = n * peak.frequency, .label = QString::number(n) + u'×'});
    }

    marks.gain = pane.gain();
    return marks;
}

/// The figure of `sheet` has a radio's centre added to its frequencies, or shows orders.
void addMarks(Figure& figure, Figure marks, const SpectrumSheet& sheet) {
    const double centre = sheet.x.logarithmic ? 0 : sheet.centre;
    const double perOrder = sheet.shaftSpeed > 0 ? sheet.shaftSpeed : 1;
    for (std::vector<FigureMarker>* list : {&marks.markers, &marks.guides})
        for (FigureMarker& mark : *list)
            mark.x = (mark.x + centre) / perOrder;
    figure.guides = marks.guides;
    figure.markers = marks.markers;
    std::ranges::copy(figure.peaks, std::back_inserter(figure.markers));
    if (marks.gain)
        figure.gain = [gain = marks.gain, centre, perOrder](double from, double to) {
            return gain(from * perOrder - centre, to * perOrder - centre);
        };
}

/// Measures the spectra in view again, whatever jobs are still to finish.
Export::Reporter spectrumReporter(const SignalModel& model, const SpectrumPane& pane,
                                  bool isPicture) {
    const PlotView& plot = pane.plot();
    const AnalyserSettings& settings = model.settings();
    SpectrumSheet frame{.centre = model.axes().centre,
                        .frequencyUnit = model.axes().frequencyUnit,
                        .x = figureAxisOf(plot.xAxis)};
    if (!settings.showsPhase() && !model.spectra().curves().empty())
        frame.y = figureAxisOf(plot.yAxis);
    const bool overlays =
        settings.shown == Shown::ResultOverOriginal && !model.document().recipe().changesNothing();
    return
        [=, front = model.subject(settings.shown), behind = model.subject(Shown::Original),
         asked = settings.optionsFor(model.stretch().size()), picks = settings.picksSegment(),
         rate = model.axes().rate, twoSided = settings.twoSided, marks = marksInView(model, pane),
         rank = std::ranges::count_if(
             settings.visible, [&](std::size_t c) { return c < settings.channel; })](Job& job) {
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

            if (isPicture && overlays)
                add(original, Text::tr(", original"), QColor(0xb4bac4));
            sheet->marked = sheet->columns.size() + rank;
            add(front(job), isPicture && overlays ? Text::tr(", result") : QString(), {});
            Report report = reportOf(sheet);
            report.figure = [plain = report.figure, marks, sheet] {
                Figure figure = plain();
                addMarks(figure, marks, *sheet);
                return figure;
            };
            return report;
        };
}

/// The samples of `curve` whose times lie in `range`.
Stretch samplesIn(const Curve& curve, const QCPRange& range) {
    const auto length = static_cast<double>(curve.traces->signal().length());
    const auto indexAt = [&](double index) {
        return static_cast<std::size_t>(std::clamp(index, 0.0, length));
    };
    return {indexAt(std::ceil((range.lower - curve.start) * curve.rate - 1e-6)),
            indexAt(std::floor((range.upper - curve.start) * curve.rate + 1e-6) + 1)};
}

/// Every sample of a short stretch; of a long one, the extremes of each of some thousand columns.
void trace(const Curve& curve, int part, Stretch stretch, FigureCurve& line) {
    constexpr std::size_t mostColumns = 6000;
    const std::size_t columns = std::min(stretch.size(), mostColumns);
    for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t begin = stretch.begin + column * stretch.size() / columns;
        const Extremes range =
            curve.traces->envelope(curve.channel, part)
                .extremes({begin, stretch.begin + (column + 1) * stretch.size() / columns});
        line.y.push_back(range.empty() ? NAN : range.low);
        if (range.high > range.low)
            line.y.push_back(range.high);
        line.x.resize(line.y.size(), curve.start + static_cast<double>(begin) / curve.rate);
    }
}

/// A plot for each unit.
Export::Reporter waveformFigure(const SignalModel& model, const PlotView& plot) {
    using Role = CurveLook::Role;
    std::vector<Curve> curves = model.curves();
    std::ranges::stable_sort(curves, {}, [](const Curve& curve) {
        return std::pair(curve.look.role != Role::Behind, curve.look.index);
    });
    std::vector<Figure> panels;
    for (const Curve& curve : curves) {
        auto panel = std::ranges::find(panels, curve.look.unit,
                                       [](const Figure& one) { return one.y.unit; });
        if (panel == panels.end())
            panel = panels.insert(panel, {.y = {curve.look.name, curve.look.unit}});
        else if (panel->y.label != curve.look.name)
            panel->y.label = Text::tr("Value");
        const Stretch seen = samplesIn(curve, plot.xAxis->range());
        for (int part = 0, parts = curve.traces->trace(curve.channel).parts(); part < parts;
             ++part) {
            FigureCurve& line = panel->curves.emplace_back();
            line.name = curve.look.name +
                        (parts == 1  ? ""
                         : part == 0 ? ": I"
                                     : ": Q") +
                        (curve.look.role == Role::Behind ? Text::tr(", original") : QString());
            if (curve.look.role == Role::Behind)
                line.colour = QColor(0xb4bac4);
            for (const Stretch stretch :
                 {Stretch{0, seen.begin}, seen, Stretch{seen.end, curve.traces->signal().length()}})
                trace(curve, part, stretch, line);
        }
    }
    Figure figure = panels.empty() ? Figure() : panels.front();
    if (figure.curves.size() == 1)
        figure.curves.front().name.clear();
    figure.title = Text::tr("Waveform");
    figure.x = model.axes().timeAxis();
    const FigureAxis height = figure.y;
    plot.frame(figure);
    if (panels.size() > 1) {
        figure.y = height;
        figure.below.assign(panels.begin() + 1, panels.end());
    }
    return reporterOf(std::move(figure));
}

/// The samples in view, of the curves in front.
Export::Reporter waveformNumbers(const SignalModel& model, const PlotView& plot) {
    std::vector<Curve> curves = model.curves();
    std::erase_if(curves, [](const Curve& curve) {
        return curve.look.role == CurveLook::Role::Behind ||
               curve.look.role == CurveLook::Role::OtherFile;
    });
    std::ranges::sort(curves, {}, &Curve::channel);
    const Stretch seen =
        curves.empty() ? Stretch{0, 0} : samplesIn(curves.front(), plot.xAxis->range());
    Table table{.rows = seen.size()};
    table.columns.push_back({nameWithUnit(model.axes().timeLabel, model.axes().timeUnit),
                             [axes = model.axes(), seen](std::size_t row) {
                                 return toDigits(axes.timeAt(static_cast<double>(seen.begin + row)),
                                                 15);
                             }});
    if (const SignalAxes& axes = model.axes();
        axes.firstDate && axes.timeStep * axes.secondsPerUnit > 0.999)
        table.columns.front() = {.name = Text::tr("Date"), .text = [axes, seen](std::size_t row) {
                                     return axes.dateText(static_cast<double>(seen.begin + row));
                                 }};
    for (const Curve& curve : curves)
        for (int part = 0, parts = curve.traces->trace(curve.channel).parts(); part < parts; ++part)
            table.columns.push_back(
                {nameWithUnit(curve.look.name + (parts == 1  ? ""
                                                 : part == 0 ? " I"
                                                             : " Q"),
                              curve.look.unit),
                 [curve, part, seen](std::size_t row) {
                     return curve.traces->trace(curve.channel).at(seen.begin + row, part);
                 },
                 curve.traces->trace(curve.channel).channel().offset == 0});
    return reporterOf(std::move(table));
}

} // namespace

std::vector<Export> SignalWorkspace::exports() {
    const auto spectrum = [this](bool isPicture) {
        return [this, isPicture] { return spectrumReporter(*m_model, *m_spectrum, isPicture); };
    };
    return standardExports(
        *this,
        {{tr("Spectrum"), "-spectrum", m_spectrum, spectrum(true), spectrum(false)},
         {tr("Waveform"), "-waveform", m_waveform,
          [this] { return waveformFigure(*m_model, m_waveform->plot()); },
          [this] { return waveformNumbers(*m_model, m_waveform->plot()); }},
         {tr("Spectrogram"), "-spectrogram", m_spectrogram,
          [this] { return m_spectrogram->figure(); }, reportOf(*this, TimeFrequency())}},
        m_model->live());
}

} // namespace phasor
