#pragma once

#include "app/pipeline/image/resident_planes.h"

// Where the CPU would take too long over the whole image, a preview adds to the last exact view
// what a change of mask does to the visible pixels alone.

namespace phasor {

/// The visible part of an image, at the view's resolution, as a small image of its own. It is
/// faithful for every shape that is wider than its own bins.
class PreviewTile {
public:
    /// `planes` gives the unfiltered rows of each plane.
    PreviewTile(const ImageInfo& image, std::span<const live::RowSource> planes, Border border,
                const Area& area, Job& job);

    const Area& area() const { return m_area; }
    /// The area with no mask.
    const ShrunkPlanes& unfiltered() const { return m_unfiltered; }
    void addChange(const gpu::Mask& from, const gpu::Mask& to, ShrunkPlanes& shown);

private:
    /// Adds the area's part of a plane of the tile.
    void add(const float* tile, std::vector<float>& shown) const;

    Area m_area;
    Area m_tile;
    gpu::MaskedInverse m_planes;
    ShrunkPlanes m_unfiltered;
};

/// Where the masks differ in a few narrow notches, inverts only the bins under those, and only for
/// the pixels in view. Otherwise returns false. `resident` is a single page on the cpu engine.
bool addNotchChange(const ResidentPlanes& resident, const gpu::Mask& from, const gpu::Mask& to,
                    const Area& area, ShrunkPlanes& shown, Job& job);

} // namespace phasor
