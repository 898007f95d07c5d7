#include "app/pipeline/pipeline.h"

#include "app/data/bulk.h"
#include "app/measure/image/rasters.h"
#include "app/pipeline/image/image_pass.h"
#include "app/pipeline/strokes/filter_strokes.h"
#include "app/steps/checks.h"

namespace phasor {
namespace {

/// What a search has found in a stage's input.
struct Findings {
    std::optional<std::vector<Step>> parts;
    QStringList warnings;
    QRect area; ///< of a picture, that was searched
};

Findings search(const Action& action, const Data& data, const QRect& area, const Job& job) {
    Job own = job.stage(0, 1);
    const auto* image = std::get_if<Image>(&data);
    std::optional<Data> part;
    if (image != nullptr && area != image->rectangle())
        part = image->part(area, 0, image->pages);
    std::vector<Step> parts =
        std::visit(Cases{[&]<Finds T>(const T&) { return T::find(part ? *part : data, own); },
                         [](const auto&) { return std::vector<Step>(); }},
                   action);
    return {std::move(parts), own.warnings, area};
}

/// A step for each area that has `parts`, which were found in a picture whose corner is at
/// `origin`.
std::vector<Step> stepsFor(Step search, const std::vector<Step>& parts, QPoint origin) {
    std::visit(Cases{[](Finds auto& action) { action.inEachFile = false; }, [](auto&) {}},
               search.action);
    search.parts.clear();
    std::vector<Step> steps;
    for (Step part : parts) {
        Step owner = search;
        std::vector<Protection>& areas = owner.scope.protections;
        // A found area lies within the region that was searched, and takes its place.
        if (!part.scope.protections.empty())
            std::erase_if(areas, [](const Protection& area) {
                return area.confines() && area.numbers.empty() && area.strength == 1;
            });
        std::ranges::move(part.scope.seenFrom(-origin).protections, std::back_inserter(areas));
        part.scope.protections.clear();
        const auto known = std::ranges::find(steps, owner.scope, &Step::scope);
        (known != steps.end() ? *known : steps.emplace_back(owner)).parts.push_back(part);
    }
    return steps.empty() ? std::vector{search} : steps;
}

SharedData widened(const SharedData& source) {
    const auto& image = std::get<Image>(*source);
    return shareBulk<Data>(
        image.as(outgrowsFloats(image.type) ? SampleType::Float64 : SampleType::Float32));
}

} // namespace

std::size_t Pipeline::lastKnown(std::span<const Pass> passes, const Job& job) {
    const bool widens =
        kindOf(*m_source) == Kind::Image && std::ranges::count_if(passes, changesValues) > 1;
    if (m_engine != job.device.engine() || m_widened != widens)
        m_stages.clear();
    m_engine = job.device.engine();
    m_widened = widens;
    if (m_stages.empty())
        m_stages.emplace_back(widens ? widened(m_source) : m_source);
    std::size_t known = 0;
    while (known + 1 < std::min(m_stages.size(), passes.size()) &&
           m_stages[known].m_pass == passes[known])
        ++known;
    return known;
}

Stage& Pipeline::stage(std::span<const Pass> passes, std::size_t index, Job& job) {
    const std::size_t known = std::min(lastKnown(passes, job), index);
    if (!m_stages[known].m_input) {
        m_stages.clear();
        return stage(passes, index, job);
    }
    for (std::size_t i = known; i < index; ++i) {
        SharedData next = output(passes, i, job);
        while (m_stages.size() > i + 1)
            m_stages.pop_back();
        m_stages.emplace_back(std::move(next));
        if (m_keep == Keep::LastStage) {
            m_stages[i].m_kept.clear();
            m_stages[i].m_input.reset();
        }
    }
    return m_stages[index];
}

SharedData Pipeline::output(std::span<const Pass> passes, std::size_t index, Job& job) {
    Stage& own = stage(passes, index, job);
    const Pass& pass = passes[index];
    if (SharedData known = own.m_output.lock(); known && own.m_pass == pass)
        return known;
    while (m_stages.size() > index + 1)
        m_stages.pop_back();
    SharedData data = own.m_input;
    // A stroke's closure is a setting, which holds even with no step.
    if (!pass.steps.empty() || kindOf(*data) == Kind::Strokes) {
        Job share = stepOf(job, index, passes.size());
        data = shareBulk(std::visit<Data>(
            [&](const auto& input) { return runPass(pass, input, own, share); }, *data));
        for (const QString& warning : share.warnings)
            job.warn(warning);
    }
    own.m_pass = pass;
    own.m_output = data;
    return data;
}

Recipe Pipeline::withFindings(Recipe recipe, Job& job) {
    checkRecipeFits(recipe, *m_source);
    for (std::size_t index = 0; index < recipe.steps.size(); ++index) {
        Step& step = recipe.steps[index];
        if (!step.searches() || !step.acts())
            continue;
        // A search looks at the input of the pass that it joins, as its parts will.
        std::vector<Pass> passes = passesOf(recipe, *m_source);
        const auto searches = [](const Pass& pass) {
            return std::ranges::any_of(pass.steps, std::mem_fn(&Step::searches));
        };
        const std::size_t own = std::ranges::find_if(passes, searches) - passes.begin();
        Stage& input = stage(passes, std::min(own, passes.size() - 1), job);
        QRect area;
        QPoint origin;
        if (const auto* image = std::get_if<Image>(&input.input())) {
            area = boundsOf(passes[std::min(own, passes.size() - 1)].scope.protections,
                            image->rectangle());
            origin = area.topLeft() + keptBy(std::span(recipe.steps).first(index),
                                             std::get<Image>(*m_source).rectangle())
                                          .topLeft();
            if (area.isEmpty())
                throw Error("the step '%1' lies outside the crop", step.title());
        }
        auto& found = input.kept<Findings>();
        if (!found.parts || found.area != area)
            found = search(step.action, input.input(), area, job);
        const std::vector<Step> steps = stepsFor(step, found.parts.value(), origin);
        const auto place = recipe.steps.begin() + static_cast<std::ptrdiff_t>(index);
        recipe.steps.insert(recipe.steps.erase(place), steps.begin(), steps.end());
        for (const QString& warning : found.warnings)
            job.warn(warning);
    }
    return recipe;
}

std::vector<Pass> Pipeline::plan(const Recipe& recipe, Job& job) {
    return passesOf(withFindings(recipe, job), *m_source);
}

SharedData Pipeline::result(const Recipe& recipe, Job& job) {
    const std::vector<Pass> passes = plan(recipe, job);
    SharedData data = output(passes, passes.size() - 1, job);
    if (!m_widened)
        return data;
    if (m_keep == Keep::LastStage)
        m_stages.clear();
    std::size_t clipped = 0;
    const Image rounded = std::get<Image>(*data).as(std::get<Image>(*m_source).type, &clipped);
    warnOfClipped(clipped, rounded, job);
    return shareBulk<Data>(rounded);
}

SharedData borrowed(const Data& data) {
    return {&data, [](const Data*) {}};
}

Data applyRecipe(const Recipe& recipe, const Data& data, Job& job) {
    return *Pipeline(borrowed(data), Pipeline::Keep::LastStage).result(recipe, job);
}

} // namespace phasor
