#include "ui/workspaces/standard_exports.h"

#include "app/analysis/apply.h"
#include "app/io/qimage.h"

namespace phasor {
namespace {

std::vector<FileFormat> spectrumNumberFormats(Kind kind) {
    const FileFormat numpy{Workspace::tr("NumPy array"), {"npy"}};
    if (kind == Kind::Image)
        return {{Workspace::tr("Float TIFF"), {"tif", "tiff"}},
                numpy,
                {Workspace::tr("Radial profile, CSV"), {"csv"}}};
    return {{Workspace::tr("CSV table"), {"csv"}}, numpy};
}

} // namespace

std::vector<FileFormat> figureFormats() {
    return {{Workspace::tr("PNG picture"), {"png"}},
            {Workspace::tr("SVG drawing"), {"svg"}},
            {Workspace::tr("PDF document"), {"pdf"}}};
}

std::vector<Export> standardExports(Workspace& workspace) {
    const Document& document = workspace.document();
    const auto result = [&document]() -> Export::Writer {
        return [source = document.source(), recipe = document.recipe()](const QString& path,
                                                                        Job& job) {
            checkWritable(source->kind(), path);
            writeData(applyRecipe(recipe, source->data, job), path, job);
        };
    };
    const auto spectrum = [&workspace]() -> Export::Writer {
        return [source = workspace.document().source(),
                options = workspace.spectrumOptions()](const QString& path, Job& job) {
            writeSpectrum(source->data, options, path, job);
        };
    };
    const auto view = [&workspace]() -> Export::Writer {
        return [picture = workspace.viewPicture()](const QString& path, Job&) {
            writePicture(picture, path);
        };
    };
    return {{Workspace::tr("Result"), "-filtered", writableFormats(document.kind()), result,
             resultExtension(document.kind(), document.originPath())},
            {Workspace::tr("Spectrum as Numbers"), "-spectrum",
             spectrumNumberFormats(document.kind()), spectrum},
            {Workspace::tr("Spectrum as Picture"), "-spectrum", figureFormats(), spectrum},
            {Workspace::tr("View as Picture"), "-view", {figureFormats().front()}, view}};
}

} // namespace phasor
