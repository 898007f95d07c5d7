#pragma once

#include "app/pipeline/image/picture_look.h"
#include "app/pipeline/image/resident_planes.h"
#include "app/pipeline/view/picture.h"
#include "app/pipeline/view/result_picture.h"
#include "app/pipeline/view/screen_colours.h"

namespace phasor {

/// Makes the pictures of one area of an image: its original, its result and its removed part.
class ResultPainter {
public:
    ResultPainter(Image image, const PictureLook& look, gpu::Device& device, live::Viewer viewer);

    /// Says what the next pictures are of.
    void aim(int page, const Levels& levels, const Area& area, const Recipe& recipe,
             const Tone& tone);

    live::PicturePointer original();
    /// With no planes, the result is the original.
    live::PicturePointer paint(ShrunkPlanes& planes, bool removed);
    /// `result` is the part of a finished page from `corner` on.
    live::PicturePointer paint(const Image& result, int page, QPoint corner, bool removed);
    /// Shrinks the results on their own engine.
    live::PicturePointer paint(const ResidentPlanes& resident, bool removed);

    /// The difference that the latest picture of the removed part shows as white.
    double removedRange() const { return m_removedRange; }

private:
    struct Inputs {
        gpu::Buffer original;
        gpu::Buffer effect;
        gpu::Buffer pixels;
    };

    void readOriginal();
    live::PicturePointer paint(gpu::Engine engine, std::span<const gpu::Buffer* const> buffers,
                               live::ResultPlanes planes, bool removed);
    double fittingRange(const gpu::Buffer& pixels) const;

    Image m_image;
    gpu::Device& m_device;
    live::PicturePool m_pool;
    PictureLook m_look;
    Tone m_tone;
    live::ScreenColours m_colours;
    double m_removedRange = 1;

    int m_page = -1;
    Levels m_levels;
    Area m_area;
    std::vector<PlaneMix> m_mixes;
    std::vector<Protection> m_protections;
    std::vector<float> m_original; ///< red, green, blue and opacity
    std::vector<float> m_effect;
    live::PicturePointer m_originalPicture;
    Inputs m_uploaded;
    bool m_originalUploaded = false;
    bool m_effectUploaded = false;
    gpu::Buffer m_hostPixels;
};

} // namespace phasor
