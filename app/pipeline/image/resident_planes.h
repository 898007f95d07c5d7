#pragma once

#include "app/pipeline/view/reduce.h"
#include "app/steps/denoise/denoise_image.h"
#include "app/steps/mask/image/planes.h"

namespace phasor {

/// The planes of an image, shrunk for one area of a view.
using ShrunkPlanes = std::vector<std::vector<float>>;

/// The pixels that an area is shrunk from. They may reach past the image.
QRect pixelsUnder(const Area& area);

/// An image's spectra on one engine, and what the latest mask and Denoise made of them.
class ResidentPlanes {
public:
    ResidentPlanes(Image image, const Levels& levels, Preparation preparation, gpu::Engine engine,
                   gpu::Device& device);

    const Preparation& preparation() const { return m_preparation; }
    gpu::Engine engine() const { return m_planes.engine(); }
    const gpu::MaskedInverse& planes() const { return m_planes; }

    bool isLoaded() const { return m_loaded == m_planes.planes(); }
    /// After a cancellation it goes on from the plane that it had reached.
    void load(Job& job);
    /// Each plane once its waves have been subtracted. Empty if there are none, and on a GPU.
    const std::vector<Raster>& withoutWaves() const { return m_withoutWaves; }

    /// The mask that the results are of, if they are whole.
    const std::optional<gpu::Mask>& mask() const { return m_mask; }
    void apply(const gpu::Mask& mask, Job& job);
    void forgetResults();
    ShrunkPlanes shrunk(int page, const Area& area);

    bool isDenoised(int page, const DenoiseSettings& settings) const;
    /// Denoises the whole page, and keeps it for other areas.
    ShrunkPlanes denoised(int page, const DenoiseSettings& settings, const Area& area, Job& job);
    /// The same values, in time proportional to the area.
    ShrunkPlanes denoisedPart(int page, const DenoiseSettings& settings, const Area& area,
                              Job& job);

private:
    std::vector<Plane> resultsOnHost(int page);
    ShrunkPlanes shrink(std::span<const Plane> planes, int left, int top, const Area& area) const;

    Image m_image;
    Levels m_levels;
    Preparation m_preparation;
    gpu::MaskedInverse m_planes;
    std::size_t m_loaded = 0;
    std::vector<Raster> m_withoutWaves;
    gpu::Buffer m_gain;
    std::optional<gpu::Mask> m_mask;
    std::vector<std::vector<float>> m_downloaded;
    std::vector<Raster> m_denoised;
    int m_denoisedPage = 0;
    DenoiseSettings m_denoisedWith;
};

} // namespace phasor
