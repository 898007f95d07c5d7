#include "app/pipeline/image/resident_planes.h"

#include "app/steps/denoise/denoise_image.h"
#include "app/steps/mask/image/image_mask.h"

namespace phasor {
namespace {

std::vector<Plane> viewsOf(std::vector<Raster>& rasters) {
    std::vector<Plane> planes(rasters.size());
    std::ranges::transform(rasters, planes.begin(), std::mem_fn(&Raster::plane));
    return planes;
}

} // namespace

QRect pixelsUnder(const Area& area) {
    const int factor = area.factor;
    return {(area.left - 1) * factor, (area.top - 1) * factor, (area.width + 2) * factor,
            (area.height + 2) * factor};
}

ResidentPlanes::ResidentPlanes(Image image, const Levels& levels, Preparation preparation,
                               gpu::Engine engine, gpu::Device& device)
    : m_image(std::move(image)), m_levels(levels), m_preparation(std::move(preparation)),
      m_planes(makePlanes(m_image, m_preparation, engine, device)) {}

void ResidentPlanes::load(Job& job) {
    if (isLoaded())
        return;
    const auto mixes = planeMixes(m_image, m_preparation.colour);
    gpu::Buffer buffer(job.device, gpu::Engine::Cpu,
                       gpu::elementCount(m_preparation.shape) * sizeof(float));
    const std::span<float> values = buffer.host<float>();
    for (; !isLoaded(); ++m_loaded) {
        job.report(static_cast<double>(m_loaded) / static_cast<double>(mixes.size()));
        preparePlane(m_image, m_levels, m_preparation, mixes[m_loaded], values, job);
        m_planes.load(m_loaded, values);
        if (!m_preparation.waves.empty() && engine() == gpu::Engine::Cpu)
            m_withoutWaves.emplace_back(
                m_preparation.pageOf(values.data(), m_image, m_preparation.pages.first).array());
    }
}

void ResidentPlanes::apply(const gpu::Mask& mask, Job& job) {
    if (m_mask == mask)
        return;
    forgetResults();
    gpu::applyMask(job.device, mask, m_planes, m_gain, spacingOf(m_image));
    m_mask = mask;
}

void ResidentPlanes::forgetResults() {
    m_mask.reset();
    m_downloaded.clear();
    m_denoised.clear();
}

std::vector<Plane> ResidentPlanes::resultsOnHost(int page) {
    std::vector<Plane> planes;
    for (std::size_t index = 0; index < m_planes.planes(); ++index) {
        const gpu::Buffer& result = m_planes.result(index);
        if (!result.onHost() && m_downloaded.size() == index)
            m_downloaded.push_back(result.toVector<float>());
        // A Plane is writable, but these are only read.
        float* values = result.onHost() ? const_cast<float*>(result.host<float>().data())
                                        : m_downloaded[index].data();
        planes.push_back(m_preparation.pageOf(values, m_image, page));
    }
    return planes;
}

/// `planes` hold the part of the image from (left, top) on.
ShrunkPlanes ResidentPlanes::shrink(std::span<const Plane> planes, int left, int top,
                                    const Area& area) const {
    ShrunkPlanes shrunk;
    for (const Plane& plane : planes) {
        const auto rows = [&](int x, int y, int, float*) { return plane.row(y - top) + x - left; };
        shrunk.push_back(live::reduce(rows, m_image.width, m_image.height, 1, area));
    }
    return shrunk;
}

ShrunkPlanes ResidentPlanes::shrunk(int page, const Area& area) {
    return shrink(resultsOnHost(page), 0, 0, area);
}

bool ResidentPlanes::isDenoised(int page, const DenoiseSettings& settings) const {
    return !m_denoised.empty() && m_denoisedPage == page && m_denoisedWith == settings;
}

ShrunkPlanes ResidentPlanes::denoised(int page, const DenoiseSettings& settings, const Area& area,
                                      Job& job) {
    if (!isDenoised(page, settings)) {
        m_denoised.clear();
        std::vector<Raster> channels;
        for (const Plane& plane : resultsOnHost(page))
            channels.emplace_back(plane.array());
        denoise(viewsOf(channels), settings, job,
                std::bind_front(&Image::hasHoleIn, &m_image, page));
        m_denoised = std::move(channels);
        m_denoisedPage = page;
        m_denoisedWith = settings;
    }
    return shrink(viewsOf(m_denoised), 0, 0, area);
}

ShrunkPlanes ResidentPlanes::denoisedPart(int page, const DenoiseSettings& settings,
                                          const Area& area, Job& job) {
    const QRect part = pixelsUnder(area) & m_image.rectangle();
    std::vector<Raster> channels = denoiseArea(resultsOnHost(page), settings, part, job,
                                               std::bind_front(&Image::hasHoleIn, &m_image, page));
    return shrink(viewsOf(channels), part.left(), part.top(), area);
}

} // namespace phasor
