#pragma once

#include "app/analysis/image/live/resident_planes.h"
#include "gpu/live/picture.h"
#include "gpu/live/result_picture.h"

namespace phasor {

/// Makes the pictures of one area of an image: its original, its result and its removed part.
class ResultPainter {
public:
    ResultPainter(Image image, gpu::Device& device, gpu::live::Viewer viewer);

    /// Says what the next pictures are of.
    void aim(int page, const Levels& levels, const gpu::live::Area& area, const Recipe& recipe);

    gpu::live::PicturePointer original();
    /// With no planes, the result is the original.
    gpu::live::PicturePointer paint(ShrunkPlanes& planes, bool removed);
    /// Shrinks the results on their own engine.
    gpu::live::PicturePointer paint(const ResidentPlanes& resident, bool removed);

    /// The difference that the latest picture of the removed part shows as white.
    double removedRange() const { return m_removedRange; }

private:
    struct Inputs {
        gpu::Buffer original;
        gpu::Buffer effect;
        gpu::Buffer pixels;
    };

    void readOriginal();
    gpu::live::PicturePointer paint(gpu::Engine engine, std::span<const gpu::Buffer* const> buffers,
                                    gpu::live::ResultPlanes planes, bool removed);
    double fittingRange(const gpu::Buffer& pixels) const;

    Image m_image;
    gpu::Device& m_device;
    gpu::live::PicturePool m_pool;
    double m_black = 0;
    double m_white = 1;
    double m_removedRange = 1;

    int m_page = -1;
    Levels m_levels;
    gpu::live::Area m_area;
    std::vector<PlaneMix> m_mixes;
    std::vector<Filter> m_protections;
    std::vector<float> m_original; ///< red, green, blue and opacity
    std::vector<float> m_effect;
    gpu::live::PicturePointer m_originalPicture;
    Inputs m_uploaded;
    bool m_originalUploaded = false;
    bool m_effectUploaded = false;
    gpu::Buffer m_hostPixels;
};

} // namespace phasor
