#include "app/analysis/image/filter/border.h"
#include "app/analysis/image/live/preview.h"
#include "gpu/parallel.h"

namespace phasor {
namespace {

/// Pixels of the tile around the area, and again between its opposite edges.
constexpr int tileMargin = 64;

gpu::live::Area tileAround(const gpu::live::Area& area, const ImageInfo& image) {
    const gpu::live::Area whole = gpu::live::Area::whole(image.width, image.height, area.factor);
    const int left = std::max(0, area.left - tileMargin);
    const int top = std::max(0, area.top - tileMargin);
    return {left, top, std::min(whole.width, area.left + area.width + tileMargin) - left,
            std::min(whole.height, area.top + area.height + tileMargin) - top, area.factor};
}

gpu::Shape tileShape(const gpu::live::Area& tile, const ImageInfo& image, Border border) {
    const auto length = [&](int own, int whole) -> std::size_t {
        const bool wraps = border == Border::Periodic && own * tile.factor >= whole;
        return wraps || own == 1 ? own : 2 * gpu::fastLength((own + tileMargin) / 2);
    };
    return {length(tile.height, image.height), length(tile.width, image.width)};
}

} // namespace

template <class Body>
void PreviewTile::forEachPixel(std::vector<float>& shown, const float* tile, Body body) const {
    const std::size_t stride = m_planes.shape().back();
    for (int y = 0; y < m_area.height; ++y) {
        const float* in = tile + (y + m_area.top - m_tile.top) * stride + m_area.left - m_tile.left;
        float* out = shown.data() + static_cast<std::size_t>(y) * m_area.width;
        for (int x = 0; x < m_area.width; ++x)
            body(out[x], in[x]);
    }
}

PreviewTile::PreviewTile(const ImageInfo& image, std::span<const gpu::live::RowSource> planes,
                         Border border, const gpu::live::Area& area, Job& job)
    : m_area(area), m_tile(tileAround(area, image)),
      m_planes(job.device, tileShape(m_tile, image, border), planes.size(), gpu::Engine::Cpu) {
    const gpu::Shape& padded = m_planes.shape();
    const gpu::Shape shape{static_cast<std::size_t>(m_tile.height),
                           static_cast<std::size_t>(m_tile.width)};
    std::vector<float> values(gpu::elementCount(padded));
    for (std::size_t index = 0; index < planes.size(); ++index) {
        const auto shrunk = gpu::live::reduce(planes[index], image.width, image.height, 1, m_tile);
        for (std::size_t y = 0; y < shape[0]; ++y)
            std::copy_n(&shrunk[y * shape[1]], shape[1], &values[y * padded[1]]);
        forEachPixel(m_unfiltered.emplace_back(area.pixels()), values.data(),
                     [](float& out, float in) { out = in; });
        fillMargins(values, shape, padded, job);
        m_planes.load(index, values);
    }
}

void PreviewTile::addChange(const gpu::Mask& from, const gpu::Mask& to, ShrunkPlanes& shown) {
    const gpu::Spacing spacing{.inPlane = static_cast<double>(m_area.factor)};
    const auto before = gpu::gainFunction(from, m_planes, spacing);
    const auto after = gpu::gainFunction(to, m_planes, spacing);
    // Kept in a buffer, as the planes share it.
    gpu::Buffer change = m_planes.makeGain();
    const gpu::BinLayout& layout = m_planes.layout();
    const std::span<float> gains = change.host<float>();
    gpu::parallelFor(layout.rows, 64, [&](std::size_t begin, std::size_t end) {
        const gpu::BinBlock block{.y = begin, .columns = layout.columns, .rows = end - begin};
        std::vector<float> old(block.columns * block.rows);
        std::vector<float> now(old.size());
        before(block, old);
        after(block, now);
        for (std::size_t y = 0; y < block.rows; ++y)
            for (std::size_t x = 0; x < block.columns; x += layout.panel) {
                const std::size_t first = y * block.columns + x;
                const std::size_t count = std::min(layout.panel, block.columns - x);
                std::transform(&now[first], &now[first] + count, &old[first],
                               &gains[layout.index(x, begin + y)], std::minus());
            }
    });
    m_planes.apply(change);
    for (std::size_t index = 0; index < shown.size(); ++index)
        forEachPixel(shown[index], m_planes.result(index).host<float>().data(),
                     [](float& out, float in) { out += in; });
}

} // namespace phasor
