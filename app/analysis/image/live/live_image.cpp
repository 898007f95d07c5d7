#include "app/analysis/image/live/live_image.h"

#include "app/analysis/apply.h"
#include "app/analysis/image/filter/auto_cutoff.h"
#include "app/analysis/image/filter/recipe_mask.h"
#include "app/analysis/image/live/live_result.h"
#include "app/analysis/image/live/live_spectrum.h"

namespace phasor {

struct LiveImage::Stages {
    Stages(const Image& image, gpu::Device& device, gpu::live::Viewer viewer)
        : cutoff(image), result(image, device, viewer), spectrum(image, device, viewer) {}

    std::optional<Pages> pages;
    Levels levels;
    AutoCutoff cutoff;
    LiveResult result;
    LiveSpectrum spectrum;
};

LiveImage::LiveImage(Image image, gpu::live::Viewer viewer)
    : m_image(std::move(image)), m_viewer(viewer) {}

LiveImage::~LiveImage() = default;

LiveFrame LiveImage::draw(LiveRequest request, Effort effort, Job& job) {
    if (!m_stages)
        m_stages = std::make_unique<Stages>(m_image, job.device, m_viewer);
    Stages& stages = *m_stages;
    if (const Pages pages = pagesWith(request.page, m_image, request.recipe.image);
        pages != stages.pages) {
        stages.levels = measureLevels(m_image, pages);
        stages.pages = pages;
    }
    warnOfMissing(stages.levels.missing, job);

    LiveFrame frame;
    // The spectrum is the first slow step, and has a frame to itself.
    const bool hadSpectrum = stages.spectrum.isReady(request, job.device);
    const auto drawResult = [&] {
        frame.result =
            stages.result.draw(request, stages.levels, hadSpectrum ? effort : Effort::Quick, job);
    };
    try {
        checkRecipeFits(request.recipe, m_image);
        request.recipe = stages.cutoff.resolve(request.recipe.forPage(request.page), job);
        drawResult();
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        frame.problem = messageOf(error);
        request.recipe = {.image = request.recipe.image};
        drawResult();
    }
    if (hadSpectrum || effort == Effort::Full || stages.spectrum.isQuick(request))
        frame.spectrum = stages.spectrum.draw(request, stages.levels, job);
    frame.complete = frame.spectrum && frame.result.complete;
    frame.resolved = std::move(request.recipe);
    return frame;
}

} // namespace phasor
