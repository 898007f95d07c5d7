#include "app/pipeline/image/image_pass.h"

#include "app/steps/mask/image/image_cutoff.h"
#include "app/steps/scope.h"

namespace phasor {
namespace {

/// What a step gave at full strength, so that its strength and its scope cost no second run.
struct Unblended {
    std::optional<std::tuple<Action, Border, QRect>> key;
    Image image;
};

Image runAlone(const Action& action, const Image& image, const StepContext& context, Job& job) {
    return std::visit(
        Cases{[&](const RunsOn<Image> auto& held) { return held.run(image, context, job); },
              [&](const auto&) { return image; }},
        action);
}

/// What of its input the step of a pass is given.
QRect lookedAt(const Pass& pass, const Image& image) {
    return infoOf(pass.steps.front().action).looksWithinScope
               ? boundsOf(pass.scope.protections, image.rectangle())
               : image.rectangle();
}

Image runWithin(const Pass& pass, const Image& image, const QRect& area, Job& job) {
    const Action& action = pass.steps.front().action;
    if (area == image.rectangle())
        return runAlone(action, image, {pass.border}, job);
    Image result = image.clone();
    if (!area.isEmpty())
        result.paste(runAlone(action, image.part(area, 0, image.pages), {pass.border}, job),
                     area.topLeft());
    return result;
}

/// As much of the change from `before` to `after` as the strength, the scope and the colour take.
Image blended(const Pass& pass, const Image& before, const Image& after) {
    const Step& step = pass.steps.front();
    if (!infoOf(step.action).blends ||
        (step.strength == 1 && step.scope == Scope() && pass.scope == Scope() &&
         pass.image.colour == ImageSettings::Colour::All))
        return after;
    Image result = before.clone();
    const auto blendRow = [&](const PlaneMix& mix, int page, int y) {
        const std::vector<float> effect =
            effectWithin(pass.scope.protections, {0, y, before.width, 1});
        std::vector<float> changes(before.width);
        for (int channel = 0; channel < before.colourChannels(); ++channel)
            for (int x = 0; mix.reads[channel] != 0 && x < before.width; ++x)
                changes[x] += static_cast<float>(
                    step.strength * effect[x] * mix.reads[channel] *
                    (after.value(x, y, channel, page) - before.value(x, y, channel, page)));
        addToRow(before, mix, changes, page, y, result);
    };
    for (int page = 0; page < before.pages; ++page)
        if (takesIn(step.scope.pages, page))
            for (const PlaneMix& mix : planeMixes(before, pass.image.colour))
                parallelForEach(before.height, 64,
                                [&](std::size_t y) { blendRow(mix, page, static_cast<int>(y)); });
    result.restoreHoles(before);
    return result;
}

} // namespace

Image runPass(const Pass& pass, const Image& image, Stage& stage, Job& job) {
    const Step& step = pass.steps.front();
    if (!step.runs())
        return filterImage(stage.kept<AutoCutoff>(image).resolve(pass, job), image, job);
    auto& last = stage.kept<Unblended>();
    const QRect area = lookedAt(pass, image);
    if (const std::tuple key{step.action, pass.border, area}; last.key != key) {
        last = {};
        last = {key, runWithin(pass, image, area, job)};
    }
    return blended(pass, image, last.image);
}

bool isAtHand(const Pass& pass, Stage& stage) {
    return stage.hasOutputOf(pass) ||
           stage.kept<Unblended>().key ==
               std::tuple(pass.steps.front().action, pass.border,
                          lookedAt(pass, std::get<Image>(stage.input())));
}

std::optional<Image> previewPass(const Pass& pass, const Image& image, int page, const QRect& area,
                                 Job& job) {
    Pass local = pass.only(&Scope::pages, page);
    if (local.steps.empty())
        return image.part(area, page);
    const Action& action = local.steps.front().action;
    const int reach = std::visit(
        [](const auto& held) {
            if constexpr (requires { held.reach(); })
                return held.reach();
            return -1;
        },
        action);
    if (reach < 0)
        return std::nullopt;
    const QRect around = area.adjusted(-reach, -reach, reach, reach) & image.rectangle();
    const Image before = image.part(around, page);
    local.scope = local.scope.seenFrom(around.topLeft());
    Job quiet(job.device, {job.isCancelled});
    const Border border = around == image.rectangle() ? pass.border : Border::Auto;
    return blended(local, before, runAlone(action, before, {border, true}, quiet))
        .part(area.translated(-around.topLeft()), 0);
}

} // namespace phasor
