#include "ui/workspaces/signal/signal_exports.h"

#include "app/analysis/signal/export_signal_spectrum.h"
#include "app/io/table_writer.h"
#include "ui/workspaces/standard_exports.h"

namespace phasor {
namespace {

/// What is needed to measure the spectra in view again, whatever jobs are still to finish.
struct SpectrumSnapshot {
    std::shared_ptr<LiveSignal> live;
    SharedSignal original;
    Recipe recipe;
    AnalyserSettings settings;
    SpectrumOptions options;
    Stretch stretch;
    std::vector<SpectrumCurve> otherFiles;

    explicit SpectrumSnapshot(const SignalModel& model)
        : live(model.live()), original(signalIn(model.document().source())),
          recipe(model.document().recipe()), settings(model.settings()),
          options(model.spectrumOptions()), stretch(model.stretch()) {
        std::copy_if(model.spectra().curves().begin(), model.spectra().curves().end(),
                     std::back_inserter(otherFiles), [](const SpectrumCurve& curve) {
                         return curve.look.role == CurveLook::Role::OtherFile;
                     });
        if (recipe.changesNothing())
            settings.shown = Shown::Original;
    }

    /// Of the visible channels.
    std::vector<Spectrum> measure(Shown version, Job& job) const {
        const std::shared_ptr<const Data> data =
            live->result(version == Shown::Original ? Recipe() : recipe, job);
        const auto& signal = std::get<Signal>(*data);
        std::vector<Spectrum> spectra;
        for (const std::size_t c : settings.visible) {
            Job step = stepOf(job, spectra.size(), settings.visible.size());
            const Trace trace = version == Shown::Removed
                                    ? Trace(original->channels[c], signal.channels[c])
                                    : Trace(signal.channels[c]);
            const Spectrum spectrum =
                measureSpectrum(trace, SignalAxes(*original).rate, options, step, stretch);
            spectra.push_back(settings.twoSided ? withBothSides(spectrum) : spectrum);
        }
        return spectra;
    }

    void addColumns(SpectrumSheet& sheet, const std::vector<Spectrum>& spectra,
                    const QString& suffix, const QColor& colour = {}) const {
        auto spectrum = spectra.begin();
        for (const std::size_t c : settings.visible)
            sheet.columns.push_back({original->channels[c].name + suffix, valueUnit(*original, c),
                                     &*spectrum++, colour});
    }

    SettingsRecord origin() const {
        constexpr const char* versions[] = {"result", "original", "result", "removed part"};
        SettingsRecord record = originOf(*original, stretch);
        record.emplace_back("of", versions[static_cast<int>(settings.shown)]);
        return record;
    }
};

void writeSnapshotSpectrum(const SpectrumSnapshot& view, SpectrumSheet sheet, const QString& path,
                           Job& job) {
    sheet.frequencyUnit = SignalAxes(*view.original).frequencyUnit;
    sheet.origin = view.origin();
    const bool isPicture = isFigurePath(path);
    std::vector<Spectrum> behind;
    if (isPicture && view.settings.shown == Shown::ResultOverOriginal) {
        behind = view.measure(Shown::Original, job);
        view.addColumns(sheet, behind, Text::tr(", original"), QColor(0xb4bac4));
    }
    const std::vector<Spectrum> front = view.measure(view.settings.shown, job);
    view.addColumns(sheet, front, behind.empty() ? QString() : Text::tr(", result"));
    std::vector<Spectrum> others;
    others.reserve(view.otherFiles.size());
    for (const SpectrumCurve& curve : isPicture ? view.otherFiles : std::vector<SpectrumCurve>()) {
        Spectrum& spectrum = others.emplace_back(curve.plotted->spectrum());
        spectrum.options.scale = view.options.scale;
        sheet.columns.push_back({curve.look.name, curve.look.unit, &spectrum});
    }
    writeSpectra(sheet, path, job);
}

void writeSnapshotPeaks(const SpectrumSnapshot& view, const QString& path, Job& job) {
    const std::vector<Spectrum> spectra = view.measure(view.settings.shown, job);
    const std::vector<SignalPeak> peaks = peaksOf(spectra);
    const auto channelOf = [&](std::size_t row) {
        return *std::next(view.settings.visible.begin(), peaks[row].channel);
    };
    Table table{.settings = view.origin(), .rows = peaks.size()};
    SpectrumSheet sheet;
    view.addColumns(sheet, spectra, {});
    table.settings.emplace_back("window", windowsOf(sheet));
    table.columns = {
        {nameWithUnit("frequency", SignalAxes(*view.original).frequencyUnit),
         [&](std::size_t row) { return peaks[row].frequency; }},
        {"amplitude", [&](std::size_t row) { return peaks[row].amplitude; }, true},
        {.name = "unit",
         .text = [&](std::size_t row) { return valueUnit(*view.original, channelOf(row)); }},
        {.name = "channel",
         .text = [&](std::size_t row) { return view.original->channels[channelOf(row)].name; }}};
    writeTable(table, path, job);
}

FigureAxis figureAxisOf(const QCPAxis* axis) {
    return {.logarithmic = axis->scaleType() == QCPAxis::stLogarithmic,
            .minimum = axis->range().lower,
            .maximum = axis->range().upper};
}

} // namespace

std::vector<Export> signalExports(SignalModel& model, const PlotView& spectrumPlot) {
    const auto result = [&model]() -> Export::Writer {
        return [live = model.live(), recipe = model.document().recipe()](const QString& path,
                                                                         Job& job) {
            checkWritable(Kind::Signal, path);
            writeData(*live->result(recipe, job), path, job);
        };
    };
    const auto removed = [&model]() -> Export::Writer {
        return [live = model.live(), recipe = model.document().recipe()](const QString& path,
                                                                         Job& job) {
            checkWritable(Kind::Signal, path);
            writeData(live->removedPart(recipe, job), path, job);
        };
    };
    const auto spectrum = [&model, &spectrumPlot]() -> Export::Writer {
        SpectrumSheet sheet{.x = figureAxisOf(spectrumPlot.xAxis)};
        if (!model.settings().showsPhase() && !model.spectra().curves().empty())
            sheet.y = figureAxisOf(spectrumPlot.yAxis);
        return [view = SpectrumSnapshot(model), sheet](const QString& path, Job& job) {
            writeSnapshotSpectrum(view, sheet, path, job);
        };
    };
    const auto peaks = [&model]() -> Export::Writer {
        return [view = SpectrumSnapshot(model)](const QString& path, Job& job) {
            writeSnapshotPeaks(view, path, job);
        };
    };
    std::vector<Export> exports = standardExports(model.workspace());
    exports[0].prepare = result;
    exports[1].prepare = exports[2].prepare = spectrum;
    exports.push_back(
        {Text::tr("Removed Part"), "-removed", writableFormats(Kind::Signal), removed});
    exports.push_back({Text::tr("Peaks"), "-peaks", {{Text::tr("CSV table"), {"csv"}}}, peaks});
    return exports;
}

} // namespace phasor
