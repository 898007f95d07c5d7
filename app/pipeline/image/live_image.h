#pragma once

#include "app/pipeline/image/live_frame.h"
#include "app/pipeline/image/result_painter.h"
#include "app/pipeline/pipeline.h"

namespace phasor {

/// Draws the views of one image under a recipe that keeps changing. The pipeline gives it the input
/// of a pass, and it draws that pass for the pixels in view.
/// It can be made on any thread, and is then used and destroyed on that of the jobs' device.
class LiveImage {
public:
    explicit LiveImage(Image image, live::Viewer viewer = live::Viewer::OpenGl);

    /// Until a frame is complete, each call with Effort::Full takes it a step further.
    LiveFrame draw(const LiveRequest& request, Effort effort, Job& job);
    /// Filters the whole page, so it is as slow as an export of that.
    PageSurvey survey(const LiveRequest& request, Job& job);

private:
    LiveFrame drawPasses(std::span<const Pass> passes, LiveRequest request, Effort effort,
                         Job& job);
    ResultFrame drawPass(std::span<const Pass> passes, std::size_t index, LiveRequest request,
                         Effort effort, Job& job);
    /// For a pass that LiveResult cannot draw. `request` is in the pixels of the pass's input.
    ResultFrame drawWhole(std::span<const Pass> passes, std::size_t index, const QRect& place,
                          const LiveRequest& request, Effort effort, Job& job);
    ResultFrame drawComposite(std::span<const Pass> passes, const LiveRequest& request,
                              Effort effort, Job& job);
    Image resultOf(std::span<const Pass> passes, int page, Job& job);
    const Image& source() const { return std::get<Image>(*m_pipeline.source()); }

    Pipeline m_pipeline;
    live::Viewer m_viewer;
    std::optional<PictureLook> m_look;
    /// The channels of the latest composite.
    struct Composite {
        std::vector<int> pages;
        std::vector<Image> originals;
        std::vector<std::pair<double, double>> ranges;
        std::vector<Pass> passes;
        std::vector<Image> results;
    } m_composite;
    SharedData
        m_whole; ///< the latest output that drawWhole() had made, which the pipeline then keeps
};

} // namespace phasor
