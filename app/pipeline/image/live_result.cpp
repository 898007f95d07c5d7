#include "app/pipeline/image/live_result.h"

#include "app/steps/mask/image/image_mask.h"
#include <chrono>

namespace phasor {
namespace {

// The most samples, over all planes, that each stage gets through within a frame or two.
constexpr std::size_t quickInverse = 6'000'000;
constexpr std::size_t quickDenoiseOnCpu = 100'000;
constexpr std::size_t quickDenoiseOnGpu = 4'000'000;

/// A GPU that takes longer over the whole image is stood in for by previews.
constexpr double longestGpuFrame = 0.04;

bool sameButForMargins(Preparation first, const Preparation& second) {
    first.shape = second.shape;
    return first == second;
}

} // namespace

ResultFrame LiveResult::draw(const LiveRequest& request, const Levels& levels, Effort effort,
                             Job& job) {
    const Recipe& recipe = request.recipe;
    m_levels = levels;
    m_painter.aim(request.page, levels, request.area, recipe, request.tone);
    ResultFrame frame{
        .area = request.area, .original = m_painter.original(), .removed = request.removed};

    Subject subject{
        .mask = maskOf(recipe, Sampling::of(m_image)), .page = request.page, .area = request.area};
    subject.preparation =
        preparationFor(recipe, subject.mask, m_image, request.page, job.device.engine());
    subject.denoise = denoiseSettingsOf(recipe);
    const gpu::Engine engine = m_choice.expected(job.device, subject.preparation.shape);
    if (m_resident && m_resident->engine() != engine) {
        m_resident.reset();
        m_shown.reset();
        m_gpuSeconds.reset();
    }

    if (subject.mask.empty() && subject.preparation.waves.empty() && !subject.denoise) {
        ShrunkPlanes none;
        frame.result = m_painter.paint(none, frame.removed);
        frame.complete =
            isQuick(subject, gpu::Engine::Cpu) || loadAhead(subject.preparation, effort, job);
    } else {
        // New margins mean new forward transforms, which in a large image can wait.
        const bool keepsMargins =
            (request.dragging || effort == Effort::Quick) && !isQuick(subject, gpu::Engine::Cpu) &&
            hasSpectraFor(subject.preparation) && m_resident->preparation() != subject.preparation;
        if (keepsMargins)
            subject.preparation = m_resident->preparation();
        const bool mayPreview = subject.preparation.pages.count == 1;
        try {
            if (effort == Effort::Full || !mayPreview || isQuick(subject, engine))
                drawExact(subject, effort, frame, job);
            else
                drawPreview(subject, frame, job);
        } catch (const gpu::Unsupported& error) {
            // The engine that was chosen by hand cannot hold the image, so previews are all there
            // is.
            if (!mayPreview)
                throw;
            job.warn("Only a preview can be shown: %1. Choose the auto or cpu engine",
                     messageOf(error));
            drawPreview(subject, frame, job);
            frame.complete = true;
        }
        frame.forDrag = keepsMargins && request.dragging;
        if (keepsMargins && !request.dragging)
            frame.exact = frame.complete = false;
    }
    frame.removedRange = m_painter.removedRange();
    return frame;
}

bool LiveResult::hasSpectraFor(const Preparation& preparation) const {
    return m_resident && m_resident->isLoaded() &&
           sameButForMargins(m_resident->preparation(), preparation);
}

/// Whether the mask can be applied to the whole image while the mouse moves.
bool LiveResult::isQuick(const Subject& subject, gpu::Engine engine) const {
    const std::size_t planes = planeMixes(m_image, subject.preparation.colour).size();
    return gpu::elementCount(subject.preparation.shape) * planes <= quickInverse ||
           (gpu::usesOpenGl(engine) && hasSpectraFor(subject.preparation) && gpuKeepsUp());
}

bool LiveResult::gpuKeepsUp() const {
    return m_gpuSeconds && *m_gpuSeconds < longestGpuFrame;
}

/// Waiting for the GPU costs a little, so it is timed only until it has proved quick.
void LiveResult::apply(const gpu::Mask& mask, Job& job) {
    if (!gpu::usesOpenGl(m_resident->engine()) || m_resident->mask() == mask || gpuKeepsUp()) {
        m_resident->apply(mask, job);
        return;
    }
    // The first run also compiles shaders, so a slow one says nothing.
    for (int runs = m_gpuSeconds ? 1 : 2; runs > 0 && !gpuKeepsUp(); --runs) {
        m_resident->forgetResults();
        job.device.finish();
        const auto start = std::chrono::steady_clock::now();
        m_resident->apply(mask, job);
        job.device.finish();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        m_gpuSeconds = std::min(taken.count(), m_gpuSeconds.value_or(taken.count()));
    }
}

void LiveResult::load(const Preparation& preparation, gpu::Engine engine, Job& job) {
    if (!m_resident || m_resident->engine() != engine || m_resident->preparation() != preparation)
        m_resident.emplace(m_image, m_levels, preparation, engine, job.device);
    m_resident->load(job);
}

/// Transforms a large image before its first filter is added. Returns whether that is done with.
bool LiveResult::loadAhead(const Preparation& preparation, Effort effort, Job& job) {
    if (m_loadedAhead || effort == Effort::Quick)
        return m_loadedAhead;
    try {
        m_choice.run(job.device, preparation.shape, [&](gpu::Engine engine) {
            load(preparation, engine, job);
            if (gpu::usesOpenGl(engine))
                apply({{.shape = std::vector<gpu::Notch>{{0.25, 0.25, 0.01}}}}, job);
        });
    } catch (const std::runtime_error&) {
        m_resident.reset(); // The first filter will meet the same fault, and report it.
    }
    return m_loadedAhead = true;
}

void LiveResult::drawExact(const Subject& subject, Effort effort, ResultFrame& frame, Job& job) {
    m_choice.run(job.device, subject.preparation.shape, [&](gpu::Engine engine) {
        load(subject.preparation, engine, job);
        apply(subject.mask, job);
        const bool onGpu = gpu::usesOpenGl(engine);
        const bool isShown = m_shown && m_shown->subject == subject;
        const auto paintMasked = [&] {
            // Previews start from the last exact view, and need it on the host.
            const bool stays =
                onGpu && (subject.preparation.pages.count > 1 || isQuick(subject, engine));
            if (!stays && !isShown)
                m_shown = {
                    {subject.preparation, subject.mask, std::nullopt, subject.page, subject.area},
                    m_resident->shrunk(subject.page, subject.area)};
            frame.result = stays ? m_painter.paint(*m_resident, frame.removed)
                                 : m_painter.paint(m_shown->planes, frame.removed);
        };
        if (!subject.denoise) {
            paintMasked();
            return;
        }

        const DenoiseSettings settings = *subject.denoise;
        const std::size_t samples = m_image.pixelsPerPage() * m_resident->planes().planes();
        const std::size_t visible =
            subject.area.pixels() * subject.area.factor * subject.area.factor;
        if (m_resident->isDenoised(subject.page, settings) ||
            samples <= (onGpu ? quickDenoiseOnGpu : quickDenoiseOnCpu) ||
            (effort == Effort::Full && (isShown || 2 * visible > m_image.pixelsPerPage()))) {
            m_shown = {subject, m_resident->denoised(subject.page, settings, subject.area, job)};
        } else if (effort == Effort::Full) {
            m_shown = {subject,
                       m_resident->denoisedPart(subject.page, settings, subject.area, job)};
            frame.complete = false;
        } else if (!onGpu) {
            drawPreview(subject, frame, job);
            return;
        } else {
            frame.exact = frame.complete = false;
            Subject earlier = subject;
            earlier.denoise = m_shown ? m_shown->subject.denoise : std::nullopt;
            // While the strength is dragged, the last denoised picture is the nearer one.
            if (!m_shown || m_shown->subject != earlier) {
                paintMasked();
                return;
            }
        }
        frame.result = m_painter.paint(m_shown->planes, frame.removed);
    });
}

void LiveResult::drawPreview(const Subject& subject, ResultFrame& frame, Job& job) {
    const bool hasSpectra =
        hasSpectraFor(subject.preparation) && m_resident->engine() == gpu::Engine::Cpu;
    const bool inView = m_shown && m_shown->subject.page == subject.page &&
                        m_shown->subject.area == subject.area &&
                        m_shown->subject.preparation.colour == subject.preparation.colour;
    const bool isBase =
        inView && sameButForMargins(m_shown->subject.preparation, subject.preparation);
    PreviewTile* tile = nullptr;
    if (!isBase && hasSpectra && m_resident->mask()) {
        Subject base{m_resident->preparation(), *m_resident->mask(), std::nullopt, subject.page,
                     subject.area};
        if (subject.denoise && m_resident->isDenoised(subject.page, *subject.denoise))
            base.denoise = subject.denoise;
        m_shown = {base, base.denoise
                             ? m_resident->denoised(base.page, *base.denoise, base.area, job)
                             : m_resident->shrunk(base.page, base.area)};
    } else if (!isBase && (tile = tileFor(subject, job)) != nullptr) {
        m_shown = {{subject.preparation, {}, std::nullopt, subject.page, subject.area},
                   tile->unfiltered()};
    } else if (!isBase) {
        drawWavesAsNotches(subject, frame, job);
        return;
    }

    ShrunkPlanes planes = m_shown->planes;
    const gpu::Mask& from = m_shown->subject.mask;
    const bool added =
        from == subject.mask ||
        (hasSpectra && addNotchChange(*m_resident, from, subject.mask, subject.area, planes, job));
    if (!added && (tile = tileFor(subject, job)) == nullptr) {
        drawWavesAsNotches(subject, frame, job);
        return;
    }
    if (!added)
        tile->addChange(from, subject.mask, planes);
    frame.result = m_painter.paint(planes, frame.removed);
    frame.exact = m_shown->subject == subject;
    frame.complete =
        frame.exact && (!subject.denoise ||
                        (hasSpectra && m_resident->isDenoised(subject.page, *subject.denoise)));
}

/// Fitting waves takes the whole image. Until that is done, narrow notches look much the same.
void LiveResult::drawWavesAsNotches(Subject subject, ResultFrame& frame, Job& job) {
    const double radius =
        2.0 / (std::min(subject.area.width, subject.area.height) * subject.area.factor);
    for (const PixelWave& wave : std::exchange(subject.preparation.waves, {}))
        subject.mask.push_back({.shape = std::vector<gpu::Notch>{{wave.fx, wave.fy, radius}},
                                .strength = wave.strength});
    PreviewTile& tile = *tileFor(subject, job);
    ShrunkPlanes planes = tile.unfiltered();
    tile.addChange({}, subject.mask, planes);
    frame.result = m_painter.paint(planes, frame.removed);
    frame.exact = frame.complete = false;
}

/// None while the waves have yet to be subtracted.
PreviewTile* LiveResult::tileFor(const Subject& subject, Job& job) {
    const Preparation& preparation = subject.preparation;
    if (m_tile && m_tile->area() == subject.area &&
        sameButForMargins(m_tilePreparation, preparation))
        return &*m_tile;
    if (!preparation.waves.empty() &&
        (!hasSpectraFor(preparation) || m_resident->withoutWaves().empty()))
        return nullptr;
    std::vector<live::RowSource> sources;
    for (const PlaneMix& mix : planeMixes(m_image, preparation.colour)) {
        if (!preparation.waves.empty()) {
            sources.emplace_back([&plane = m_resident->withoutWaves()[sources.size()]](
                                     int x, int y, int, float*) { return plane.row(y) + x; });
            continue;
        }
        sources.emplace_back(
            [this, mix, page = subject.page](int x, int y, int count, float* spare) {
                readPlaneRow(m_image, m_levels, mix, page, x, y,
                             {spare, static_cast<std::size_t>(count)});
                return spare;
            });
    }
    m_tile.emplace(m_image, sources, preparation.border, subject.area, job);
    m_tilePreparation = preparation;
    return &*m_tile;
}

} // namespace phasor
