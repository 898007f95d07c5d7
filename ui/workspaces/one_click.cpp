#include "ui/workspaces/one_click.h"

#include "app/pipeline/pipeline.h"

#include <QAction>

namespace phasor {
namespace {

void addFound(Workspace& workspace, const QString& label, const Search& search,
              std::vector<Step> found) {
    Document& document = workspace.document();
    const auto tell = [&](const QString& text) {
        workspace.notices().post({.text = text, .level = Notice::Level::News, .topic = label});
    };
    if (found.front().parts.empty()) {
        tell(search.ifNone);
        return;
    }
    std::erase_if(found, [&](const Step& one) {
        return std::ranges::all_of(document.suited(one).parts, [&](const Step& part) {
            return std::ranges::any_of(document.recipe().steps, [&](const Step& step) {
                return step.scope == one.scope &&
                       (step.action == part.action ||
                        std::ranges::count(step.parts, part.action, &Step::action) > 0);
            });
        });
    });
    if (found.empty()) {
        tell(Text::tr("What was found is among the steps already."));
        return;
    }
    document.addSteps(label, found);
    if (search.onFound)
        search.onFound(found.back());
}

} // namespace

void addDenoiseCommand(Workspace& workspace, const QString& tip) {
    Document& document = workspace.document();
    QAction* action =
        workspace.addCommand({"denoise", Text::tr("&Denoise"), Qt::Key_D, tip}, [&document] {
            const auto& rows = document.rows();
            const auto row = static_cast<int>(
                std::ranges::find_if(
                    rows, [](const Step& step) { return step.as<Denoise>() != nullptr; }) -
                rows.begin());
            if (row == std::ssize(rows)) {
                document.addStep(Text::tr("Denoise"), {Denoise()});
                return;
            }
            document.edit(Text::tr("Denoise"), [](Recipe& recipe) {
                const bool on = recipe.first<Denoise>() == nullptr;
                for (Step& step : recipe.steps)
                    step.enabled = step.as<Denoise>() != nullptr ? on : step.enabled;
            });
            document.selectStep(row);
        });
    action->setCheckable(true);
    const auto follow = [action, &document] {
        action->setChecked(document.recipe().first<Denoise>() != nullptr);
    };
    QObject::connect(&document, &Document::recipeChanged, action, follow);
    follow();
}

std::function<void()> searchCommand(Workspace& workspace, const QString& label,
                                    const Search& search) {
    JobLane& lane = workspace.addLane(label);
    QObject::connect(&workspace.document(), &Document::sourceChanged, &lane, &JobLane::cancel);
    return [&workspace, &lane, label, search] {
        Recipe recipe = workspace.document().recipe();
        // It looks past the masks, so that a second search finds the same.
        std::erase_if(recipe.steps, [](const Step& step) { return !step.runs(); });
        recipe.scope = {};
        const Kind kind = workspace.document().kind();
        const std::size_t index =
            recipe.add({.action = search.action,
                        .scope = kind == Kind::Image ? workspace.selectedScope() : Scope()},
                       kind);
        recipe.steps.resize(index + 1);
        lane.run(
            [source = workspace.document().source(), recipe, index](Job& job) {
                Job quiet = job.stage(0, 1);
                const Recipe all = Pipeline({source, &source->data}, Pipeline::Keep::LastStage)
                                       .withFindings(recipe, quiet);
                return std::vector(all.steps.begin() + static_cast<std::ptrdiff_t>(index),
                                   all.steps.end());
            },
            [&workspace, label, search](const std::vector<Step>& found) {
                addFound(workspace, label, search, found);
            });
    };
}

} // namespace phasor
