#include "ui/workspaces/image/analysis/one_click.h"

#include "app/analysis/image/patterns.h"
#include "ui/workspaces/workspace.h"

#include <QAction>

#include <set>

namespace phasor {
namespace {

QString summaryOf(const std::vector<Filter>& filters) {
    const auto isStripes = [](const Filter& filter) {
        return std::holds_alternative<Line>(filter.shape) ||
               std::holds_alternative<Wedge>(filter.shape);
    };
    const auto stripes = std::ranges::count_if(filters, isStripes);
    const auto peaks = std::ssize(filters) - stripes;
    const QString what = peaks == 0    ? Text::tr("Removed stripes.")
                         : stripes > 0 ? Text::tr("Removed a pattern and stripes.")
                         : peaks == 1  ? Text::tr("Removed a pattern.")
                                       : Text::tr("Removed a pattern of %1 peaks.").arg(peaks);
    std::set<double> pages;
    for (const Filter& filter : filters)
        pages.insert(filter.pages.begin(), filter.pages.end());
    if (std::ranges::none_of(filters, [](const Filter& filter) { return filter.pages.empty(); }))
        return what + ' ' +
               Text::tr("It was found on %1.").arg(pagesText({pages.begin(), pages.end()}));
    return what + ' ' + Text::tr("What was added to Filters can be changed or switched off.");
}

void addFoundFilters(Workspace& workspace, std::vector<Filter> found,
                     const std::function<void(const Filter&)>& reveal) {
    const std::vector<Filter>& present = workspace.document().recipe().filters;
    const auto known = std::erase_if(found, [&](const Filter& filter) {
        return std::ranges::find(present, filter.shape, &Filter::shape) != present.end();
    });
    if (found.empty()) {
        workspace.notices().post(
            {.text = known > 0
                         ? Text::tr("The filters for this pattern are in the list already.")
                         : Text::tr("No pattern was found, so nothing has changed. For grain, try "
                                    "Denoise; for a pattern in one part, drag a region over it and "
                                    "see Peaks."),
             .level = Notice::Level::News,
             .topic = "remove pattern"});
        return;
    }
    workspace.document().addFilters(Text::tr("Remove Pattern"), found);
    reveal(found.front());
    emit workspace.announced(summaryOf(found));
}

} // namespace

void addRemovePatternCommand(Workspace& workspace,
                             const std::function<void(const Filter&)>& reveal) {
    JobLane& lane = workspace.addLane(Text::tr("Looking for patterns"));
    workspace.addCommand(
        {"remove-pattern", Text::tr("Remove &Pattern"), Qt::Key_P,
         Text::tr("Find halftone dots, ripples, paper texture or stripes, and filter them out")},
        [&workspace, &lane, reveal] {
            lane.run([source = workspace.document().source()](
                         Job& job) { return findPatterns(std::get<Image>(source->data), job); },
                     [&workspace, reveal](std::vector<Filter> found) {
                         addFoundFilters(workspace, std::move(found), reveal);
                     });
        });
}

void addDenoiseCommand(Workspace& workspace) {
    Document& document = workspace.document();
    QAction* action = workspace.addCommand(
        {"denoise", Text::tr("&Denoise"), Qt::Key_D,
         Text::tr("Remove random grain, keeping edges sharp. Its strength is under Settings")},
        [&document] {
            document.edit(Text::tr("Denoise"),
                          [](Recipe& recipe) { recipe.denoise.enabled = !recipe.denoise.enabled; });
        });
    action->setCheckable(true);
    const auto follow = [action, &document] {
        action->setChecked(document.recipe().denoise.enabled);
    };
    QObject::connect(&document, &Document::recipeChanged, action, follow);
    follow();
}

} // namespace phasor
