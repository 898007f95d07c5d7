#include "ui/workspaces/standard_exports.h"

#include "app/document/export_result.h"
#include "app/pipeline/pipeline.h"
#include "app/pipeline/signal/live_signal.h"
#include "ui/workspaces/measurement_pane.h"

namespace phasor {
namespace {

std::vector<FileFormat> numberFormats(bool ofPicture) {
    const FileFormat numpy{Workspace::tr("NumPy array"), {"npy"}};
    if (ofPicture)
        return {{Workspace::tr("Float TIFF"), {"tif", "tiff"}},
                numpy,
                {Workspace::tr("Radial profile, CSV"), {"csv"}},
                {Workspace::tr("Colours, one pixel a bin"), {"png"}}};
    return {{Workspace::tr("CSV table"), {"csv"}}, numpy};
}

std::vector<FileFormat> figureFormats() {
    return {{Workspace::tr("PNG picture"), {"png"}},
            {Workspace::tr("SVG drawing"), {"svg"}},
            {Workspace::tr("PDF document"), {"pdf"}}};
}

std::function<Export::Writer()> writerOf(const std::function<Export::Reporter()>& report) {
    return [report]() -> Export::Writer {
        return [reporter = report()](const QString& path, Job& job) {
            writeReport(reporter(job), path, job);
        };
    };
}

Export resultExport(const Document& document, bool removed,
                    const std::shared_ptr<LiveSignal>& live) {
    const auto options = std::make_shared<WriteOptions>(WriteOptions{.removed = removed});
    const auto prepare = [&document, options, live]() -> Export::Writer {
        return [source = document.source(), recipe = document.recipe(), asked = *options,
                live](const QString& path, Job& job) {
            exportResult(*source, recipe, asked, path, job, live ? &live->pipeline() : nullptr);
        };
    };
    return {removed ? Workspace::tr("Removed Part") : Workspace::tr("Result"),
            removed ? "-removed" : "-filtered",
            writableFormats(*document.source()),
            prepare,
            resultExtension(*document.source()),
            options};
}

} // namespace

std::function<Export::Reporter()> reportOf(Workspace& workspace, const Measurement& usual) {
    return [&workspace, usual]() -> Export::Reporter {
        return [measurement = workspace.measurementPane().asSet(usual),
                subject = workspace.subject()](Job& job) {
            return measure(measurement, subject(job), job);
        };
    };
}

Export::Reporter reporterOf(Figure figure) {
    return [held = std::make_shared<const Figure>(std::move(figure))](Job&) {
        return Report{.figure = [held] { return *held; }};
    };
}

Export::Reporter reporterOf(Table table) {
    return [held = std::move(table)](Job&) { return Report{.table = [held] { return held; }}; };
}

Export measurementExport(Workspace& workspace, const Measurement& usual) {
    const MeasurementInfo& info = infoOf(usual);
    std::vector<FileFormat> formats = numberFormats(false);
    return {.title = Text::tr(info.label),
            .suffix = QString("-") + info.key,
            .formats = formats,
            .prepare = writerOf(reportOf(workspace, usual)),
            .content = Export::Content::Numbers,
            .report = reportOf(workspace, usual)};
}

std::vector<Export> standardExports(Workspace& workspace, std::vector<PaneContent> panes,
                                    const std::shared_ptr<LiveSignal>& live) {
    const Document& document = workspace.document();
    std::vector<Export> all = {resultExport(document, false, live)};
    if (workspace.measurementPane().current() != nullptr)
        panes.push_back(workspace.measurementPane().content());
    for (const PaneContent& pane : panes) {
        const bool isSpectrum = &pane == &panes.front();
        if (pane.figure)
            all.push_back({.title = Text::tr("%1 as Figure", pane.name),
                           .suffix = pane.suffix,
                           .formats = figureFormats(),
                           .content = Export::Content::Figure,
                           .report = pane.figure,
                           .pane = pane.pane});
        if (pane.numbers)
            all.push_back({.title = Text::tr("%1 as Numbers", pane.name),
                           .suffix = pane.suffix,
                           .formats = numberFormats(isSpectrum && document.kind() == Kind::Image),
                           .prepare = writerOf(pane.numbers),
                           .content = Export::Content::Numbers,
                           .report = pane.numbers,
                           .pane = pane.pane,
                           .isListed = isSpectrum});
    }
    for (const Measurement& usual : oneOfEach<Measurement>())
        if (workspace.offers(usual))
            all.push_back(measurementExport(workspace, usual));
    if (document.kind() != Kind::Strokes)
        all.push_back(resultExport(document, true, live));
    return all;
}

} // namespace phasor
