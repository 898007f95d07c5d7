#pragma once

#include "app/pipeline/image/engine_choice.h"
#include "app/pipeline/image/live_frame.h"
#include "app/pipeline/image/preview.h"
#include "app/pipeline/image/result_painter.h"

namespace phasor {

/// Draws what filterImage() would give, repeating only the stages that a change touches.
class LiveResult {
public:
    LiveResult(const Image& image, const PictureLook& look, gpu::Device& device,
               live::Viewer viewer)
        : m_image(image), m_painter(image, look, device, viewer) {}

    /// `request.recipe` is one pass, for its page, and has no automatic cut-offs.
    ResultFrame draw(const LiveRequest& request, const Levels& levels, Effort effort, Job& job);

private:
    /// All that the filtered planes in view depend on.
    struct Subject {
        Preparation preparation;
        gpu::Mask mask;
        std::optional<DenoiseSettings> denoise;
        int page = 0;
        Area area;
        bool operator==(const Subject&) const = default;
    };
    struct Shown {
        Subject subject;
        ShrunkPlanes planes;
    };

    bool hasSpectraFor(const Preparation& preparation) const;
    bool isQuick(const Subject& subject, gpu::Engine engine) const;
    bool gpuKeepsUp() const;
    void apply(const gpu::Mask& mask, Job& job);
    void load(const Preparation& preparation, gpu::Engine engine, Job& job);
    bool loadAhead(const Preparation& preparation, Effort effort, Job& job);
    void drawExact(const Subject& subject, Effort effort, ResultFrame& frame, Job& job);
    void drawPreview(const Subject& subject, ResultFrame& frame, Job& job);
    void drawWavesAsNotches(Subject subject, ResultFrame& frame, Job& job);
    PreviewTile* tileFor(const Subject& subject, Job& job);

    Image m_image;
    Levels m_levels;
    ResultPainter m_painter;
    EngineChoice m_choice;
    std::optional<ResidentPlanes> m_resident;
    bool m_loadedAhead = false;
    /// The shortest of the masked inverses that were timed on the GPU.
    std::optional<double> m_gpuSeconds;
    std::optional<Shown> m_shown; ///< the latest exact planes that were drawn on the host
    std::optional<PreviewTile> m_tile;
    Preparation m_tilePreparation;
};

} // namespace phasor
