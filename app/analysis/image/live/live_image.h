#pragma once

#include "app/analysis/image/live/live_frame.h"
#include "app/analysis/job.h"

namespace phasor {

/// Draws the views of one image, and keeps every stage that the next frame may need again.
/// It can be made on any thread, and is then used and destroyed on that of the jobs' device.
class LiveImage {
public:
    explicit LiveImage(Image image, gpu::live::Viewer viewer = gpu::live::Viewer::OpenGl);
    ~LiveImage();

    /// Until a frame is complete, each call with Effort::Full takes it a step further.
    LiveFrame draw(LiveRequest request, Effort effort, Job& job);

private:
    struct Stages;

    Image m_image;
    gpu::live::Viewer m_viewer;
    std::unique_ptr<Stages> m_stages;
};

} // namespace phasor
