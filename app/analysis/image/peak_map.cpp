#include "app/analysis/image/peak_map.h"

#include "app/analysis/image/rasters.h"
#include "app/analysis/image/wave/local_wave.h"

namespace phasor {

Raster peakMap(const Image& image, int page, double fx, double fy, Progress& progress) {
    Raster luma = lumaRaster(image, page, progress);
    const LocalWave wave(luma.plane(), fx, fy, 47);
    const int columns = wave.across.count();
    const int rows = wave.down.count();
    // The cells' middles lie on the corners of the map's pixels.
    Raster map(columns + 1, rows + 1);
    for (int y = 0; y <= rows; ++y)
        for (int x = 0; x <= columns; ++x)
            for (const int row : {std::max(y - 1, 0), std::min(y, rows - 1)})
                for (const int column : {std::max(x - 1, 0), std::min(x, columns - 1)})
                    map.row(y)[x] +=
                        static_cast<float>(std::abs(wave.amplitudes[row * columns + column]) / 4);
    return map;
}

} // namespace phasor
