#include "ui/workspaces/stroke/trace_command.h"

#include "app/analysis/apply.h"
#include "app/analysis/stroke/trace_silhouette.h"
#include "ui/workspaces/workspace.h"

namespace phasor {

void addTraceCommand(Workspace& workspace) {
    JobLane& lane = workspace.addLane(Workspace::tr("Tracing"));
    const auto trace = [&workspace, &lane] {
        const Document& document = workspace.document();
        lane.run(
            [source = document.source(), recipe = document.recipe()](Job& job) {
                return traceSilhouette(std::get<Image>(applyRecipe(recipe, source->data, job)),
                                       job);
            },
            [&workspace](Strokes outlines) {
                emit workspace.openRequested(
                    {std::move(outlines)},
                    Workspace::tr("Outline of %1").arg(workspace.document().title()));
            });
    };
    workspace.addMenuCommand(
        {"trace",
         Workspace::tr("Trace Sil&houette"),
         {},
         Workspace::tr("Open the outline of what stands out from the background, as strokes")},
        trace);
}

} // namespace phasor
