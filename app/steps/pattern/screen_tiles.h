#pragma once

#include "app/steps/pattern/specimen.h"

namespace phasor {

/// Where a page shows a print screen: a square lattice whose frequency is the same in many places.
struct ScreenTiles {
    int step = 0;     ///< px between the tiles, which are twice as wide
    Floats frequency; ///< of each tile's screen, in cycles per pixel; 0 for none

    /// Of the tile that is centred nearest to a pixel.
    std::pair<Eigen::Index, Eigen::Index> indexAt(int x, int y) const {
        return {std::clamp<Eigen::Index>((y - step / 2) / step, 0, frequency.rows() - 1),
                std::clamp<Eigen::Index>((x - step / 2) / step, 0, frequency.cols() - 1)};
    }
};

/// Empty where the page has no screen.
ScreenTiles screenTilesOf(const Raster& page, double contrast, Job& job);

} // namespace phasor
