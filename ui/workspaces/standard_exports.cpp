#include "ui/workspaces/measurement_pane.h"

#include "app/document/export_result.h"
#include "app/pipeline/pipeline.h"
#include "app/pipeline/signal/live_signal.h"

namespace phasor {
namespace {

std::vector<FileFormat> numberFormats(Kind kind) {
    const FileFormat numpy{Workspace::tr("NumPy array"), {"npy"}};
    if (kind == Kind::Image)
        return {{Workspace::tr("Float TIFF"), {"tif", "tiff"}},
                numpy,
                {Workspace::tr("Radial profile, CSV"), {"csv"}}};
    return {{Workspace::tr("CSV table"), {"csv"}}, numpy};
}

std::vector<FileFormat> figureFormats() {
    return {{Workspace::tr("PNG picture"), {"png"}},
            {Workspace::tr("SVG drawing"), {"svg"}},
            {Workspace::tr("PDF document"), {"pdf"}}};
}

} // namespace

Export exportOf(Workspace& workspace, const Measurement& usual) {
    const MeasurementInfo& info = infoOf(usual);
    std::vector<FileFormat> formats = info.isBrief ? std::vector<FileFormat>() : figureFormats();
    for (const FileFormat& format : numberFormats(Kind::Signal))
        formats.push_back(format);
    return {Text::tr(info.label), QString("-") + info.key, formats,
            [&workspace, usual]() -> Export::Writer {
                return [measurement = workspace.measurementPane().asSet(usual),
                        subject = workspace.subject()](const QString& path, Job& job) {
                    writeReport(measure(measurement, subject(job), job), path, job);
                };
            }};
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

std::vector<Export> standardExports(Workspace& workspace) {
    const Document& document = workspace.document();
    const auto spectrum = exportOf(workspace, SpectrumMeasurement()).prepare;
    const auto view = [&workspace]() -> Export::Writer {
        return [picture = workspace.viewPicture()](const QString& path, Job&) {
            writePicture(picture, path);
        };
    };
    std::vector<Export> all = {
        resultExport(document, false),
        {Workspace::tr("Spectrum as Numbers"), "-spectrum", numberFormats(document.kind()),
         spectrum},
        {Workspace::tr("Spectrum as Picture"), "-spectrum", figureFormats(), spectrum},
        {Workspace::tr("View as Picture"), "-view", {figureFormats().front()}, view}};
    for (const Measurement& usual : oneOfEach<Measurement>())
        if (workspace.offers(usual))
            all.push_back(exportOf(workspace, usual));
    if (document.kind() != Kind::Strokes)
        all.push_back(resultExport(document, true));
    return all;
}

} // namespace phasor
