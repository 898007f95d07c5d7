#include "app/pipeline/image/live_image.h"

#include "app/data/bulk.h"
#include "app/pipeline/image/composite.h"
#include "app/pipeline/image/image_pass.h"
#include "app/pipeline/image/live_result.h"
#include "app/pipeline/image/live_spectrum.h"
#include "app/steps/mask/image/image_cutoff.h"

namespace phasor {
namespace {

/// The most samples that a step is previewed on.
constexpr double mostPreviewSamples = 3e6;

/// The levels of the pages in view.
class PageLevels {
public:
    explicit PageLevels(Image image) : m_image(std::move(image)) {}

    const Levels& of(const LiveRequest& request) {
        if (const Pages pages = pagesWith(request.page, m_image, request.recipe.image);
            pages != m_pages) {
            m_levels = measureLevels(m_image, pages);
            m_pages = pages;
        }
        return m_levels;
    }

private:
    Image m_image;
    std::optional<Pages> m_pages;
    Levels m_levels;
};

/// Paints the source, or a result against the part of it that crops have left.
struct SourcePainter {
    SourcePainter(const Image& source, const QRect& place, const PictureLook& look,
                  gpu::Device& device, live::Viewer viewer)
        : image(source.part(place, 0, source.pages)), levels(image),
          painter(image, look, device, viewer) {}

    ResultPainter& aimedAt(const LiveRequest& request) {
        painter.aim(request.page, levels.of(request), request.area, {}, request.tone);
        return painter;
    }

    Image image;
    PageLevels levels;
    ResultPainter painter;
};

const Image& imageIn(const Stage& stage) {
    return std::get<Image>(stage.input());
}

/// Where in the source the input of the pass after these lies.
QRect placeAfter(std::span<const Pass> passes, QRect place) {
    for (const Pass& pass : passes)
        place = keptBy(pass.steps, {{}, place.size()}).translated(place.topLeft());
    return place;
}

/// What covers `area` of the source in an image that lies at `place`.
Area areaWithin(const Area& area, const QRect& place) {
    const auto whole = Area::whole(place.width(), place.height(), area.factor);
    const QPoint shift(place.x() / area.factor, place.y() / area.factor);
    const int left = std::clamp(area.left - shift.x() - (place.x() % area.factor > 0 ? 1 : 0), 0,
                                whole.width - 1);
    const int top = std::clamp(area.top - shift.y() - (place.y() % area.factor > 0 ? 1 : 0), 0,
                               whole.height - 1);
    return {left, top, std::clamp(area.left + area.width - shift.x() - left, 1, whole.width - left),
            std::clamp(area.top + area.height - shift.y() - top, 1, whole.height - top),
            area.factor};
}

Pass resolvedFor(const Pass& pass, Stage& stage, int page, Job& job) {
    return stage.kept<AutoCutoff>(imageIn(stage)).resolve(pass.only(&Scope::pages, page), job);
}

} // namespace

LiveImage::LiveImage(Image image, live::Viewer viewer)
    : m_pipeline(shareBulk<Data>(std::move(image))), m_viewer(viewer) {}

LiveFrame LiveImage::draw(const LiveRequest& request, Effort effort, Job& job) {
    if (!m_look)
        m_look = PictureLook::of(source());
    try {
        return drawPasses(m_pipeline.plan(request.recipe, job), request, effort, job);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        LiveFrame frame =
            drawPasses(std::array{Pass{.image = request.recipe.image}}, request, effort, job);
        frame.problem = messageOf(error);
        frame.complete = frame.spectrum.has_value(); // Another try would only fail again.

        return frame;
    }
}

PageSurvey LiveImage::survey(const LiveRequest& request, Job& job) {
    if (!m_look)
        m_look = PictureLook::of(source());
    const std::vector<Pass> passes = m_pipeline.plan(request.recipe, job);
    const Image result = resultOf(passes, request.page, job);
    return {*m_look, ValueSample::of(source(), request.page), ValueSample::of(result, 0), result,
            placeAfter(passes, source().rectangle()).topLeft()};
}

Image LiveImage::resultOf(std::span<const Pass> passes, int page, Job& job) {
    const Pass& last = passes.back();
    Stage& stage = m_pipeline.stage(passes, passes.size() - 1, job);
    const QRect all = imageIn(stage).rectangle();
    Image result;
    if (last.image.volume || (changesValues(last) && last.steps.front().runs())) {
        m_whole = m_pipeline.output(passes, passes.size() - 1, job);
        result = std::get<Image>(*m_whole).part(all, page);
    } else {
        result =
            filterImage(resolvedFor(last, stage, page, job), imageIn(stage).part(all, page), job);
    }
    return result.type == source().type ? result : result.as(source().type);
}

ResultFrame LiveImage::drawComposite(std::span<const Pass> passes, const LiveRequest& request,
                                     Effort effort, Job& job) {
    Composite& held = m_composite;
    if (const std::vector<int> pages = channelPagesOf(source(), request.page);
        pages != held.pages) {
        held = {pages};
        for (const int page : pages) {
            held.originals.push_back(source().part(source().rectangle(), page));
            held.ranges.push_back(ValueSample::of(source(), page).range());
        }
    }
    const bool changes = passes.size() > 1 || changesValues(passes.front());
    if (changes && effort == Effort::Full && !std::ranges::equal(passes, held.passes)) {
        std::vector<Image> results;
        for (const int page : held.pages)
            results.push_back(resultOf(passes, page, job));
        held.results = std::move(results);
        held.passes.assign(passes.begin(), passes.end());
    }
    const auto paint = [&](std::span<const Image> pages, const Area& area) {
        std::vector<std::uint32_t> pixels =
            compositeOf(pages, held.ranges, area, request.tone.gamma);
        return live::PicturePool(job.device, live::Viewer::Host)
            .publish(gpu::Buffer::wrap(std::as_writable_bytes(std::span(pixels))), area.width,
                     area.height);
    };
    ResultFrame frame{.area = request.area, .resultArea = request.area};
    frame.result = frame.original = paint(held.originals, request.area);
    frame.exact = frame.complete = !changes || std::ranges::equal(passes, held.passes);
    // While a step is being changed, the last result stands in.
    if (changes && !held.results.empty()) {
        const QRect place = placeAfter(held.passes, source().rectangle());
        frame.resultArea = areaWithin(request.area, place);
        frame.resultOrigin = place.topLeft();
        frame.result = paint(held.results, frame.resultArea);
    }
    return frame;
}

LiveFrame LiveImage::drawPasses(std::span<const Pass> passes, LiveRequest request, Effort effort,
                                Job& job) {
    request.recipe.steps.clear();
    // The spectrum is that of what the first masks work on.
    std::size_t first = 0;
    while (first + 1 < passes.size() && !changesValues(passes[first]))
        ++first;
    std::size_t last = passes.size() - 1;
    while (last > first && !changesValues(passes[last]))
        --last;
    Stage& start = m_pipeline.stage(passes, first, job);
    auto& spectrum = start.kept<LiveSpectrum>(imageIn(start), job.device, m_viewer);
    const Levels levels = start.kept<PageLevels>(imageIn(start)).of(request);
    warnOfMissing(levels.missing, source(), job);

    // The spectrum is the first slow step, and has a frame to itself.
    const bool hadSpectrum = spectrum.isReady(request, job.device);
    const Effort own = hadSpectrum ? effort : Effort::Quick;
    // While the mouse moves, the passes after the one that is changing wait.
    std::size_t shown =
        own == Effort::Full ? last : std::clamp(m_pipeline.lastKnown(passes, job), first, last);
    while (shown < last && !changesValues(passes[shown]))
        ++shown;
    const bool composes = request.tone.composite && !request.removed &&
                          channelPagesOf(source(), request.page).size() > 1;
    LiveFrame frame{composes ? drawComposite(passes, request, own, job)
                             : drawPass(passes, shown, request, own, job)};
    if (shown < last)
        frame.result.exact = frame.result.complete = false;

    for (std::size_t index = first; index <= shown; ++index)
        std::ranges::move(
            resolvedFor(passes[index], m_pipeline.stage(passes, index, job), request.page, job)
                .steps,
            std::back_inserter(request.recipe.steps));
    for (const Step& step : request.recipe.steps)
        if (const Band* band = step.as<Band>(); band != nullptr && band->automatic && step.enabled)
            frame.automaticCutoff = band->high;
    if (hadSpectrum || effort == Effort::Full || spectrum.isQuick(request))
        frame.spectrum = spectrum.draw(request, levels, job);
    frame.complete = frame.spectrum && frame.result.complete;
    return frame;
}

ResultFrame LiveImage::drawPass(std::span<const Pass> passes, std::size_t index,
                                LiveRequest request, Effort effort, Job& job) {
    Stage& stage = m_pipeline.stage(passes, index, job);
    const QRect place = placeAfter(passes.first(index), source().rectangle());
    const LiveRequest asked = request;
    request.area = areaWithin(asked.area, place);
    request.recipe = resolvedFor(passes[index], stage, request.page, job);

    // The removed part is that of all the passes, and LiveResult knows only its own.
    const bool hasEarlier = std::any_of(passes.data(), &passes[index], changesValues);
    const bool runsAlone = changesValues(passes[index]) && passes[index].steps.front().runs();
    ResultFrame frame =
        runsAlone || (request.removed && hasEarlier)
            ? drawWhole(passes, index, place, request, effort, job)
            : stage.kept<LiveResult>(imageIn(stage), m_look.value(), job.device, m_viewer)
                  .draw(request, stage.kept<PageLevels>(imageIn(stage)).of(request), effort, job);
    frame.resultArea = std::exchange(frame.area, asked.area);
    frame.resultOrigin = place.topLeft();
    if (index > 0)
        frame.original = m_pipeline.stage(passes, 0, job)
                             .kept<SourcePainter>(source(), source().rectangle(), m_look.value(),
                                                  job.device, m_viewer)
                             .aimedAt(asked)
                             .original();
    return frame;
}

ResultFrame LiveImage::drawWhole(std::span<const Pass> passes, std::size_t index,
                                 const QRect& place, const LiveRequest& request, Effort effort,
                                 Job& job) {
    Stage& stage = m_pipeline.stage(passes, index, job);
    const Image& input = imageIn(stage);
    ResultPainter& painter =
        stage.kept<SourcePainter>(source(), place, m_look.value(), job.device, m_viewer)
            .aimedAt(request);
    ResultFrame frame{
        .area = request.area, .original = painter.original(), .removed = request.removed};
    frame.exact = frame.complete = effort == Effort::Full || isAtHand(passes[index], stage);
    const QRect visible = pixelsUnder(request.area) & input.rectangle();
    std::optional<Image> preview;
    if (frame.exact)
        m_whole = m_pipeline.output(passes, index, job);
    else if (1.0 * visible.width() * visible.height() * input.colourChannels() <=
             mostPreviewSamples)
        preview = previewPass(passes[index], input, request.page, visible, job);
    frame.result = preview ? painter.paint(*preview, 0, visible.topLeft(), request.removed)
                           : painter.paint(frame.exact ? std::get<Image>(*m_whole) : input,
                                           request.page, {}, request.removed);
    frame.removedRange = painter.removedRange();
    return frame;
}

} // namespace phasor
