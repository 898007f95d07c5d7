#include "app/pipeline/image/preview.h"
#include "app/steps/mask/image/border.h"

namespace phasor {
namespace {

/// Pixels of the tile around the area, and again between its opposite edges.
constexpr int tileMargin = 64;

Area tileAround(const Area& area, const ImageInfo& image) {
    const Area whole = Area::whole(image.width, image.height, area.factor);
    const int left = std::max(0, area.left - tileMargin);
    const int top = std::max(0, area.top - tileMargin);
    return {left, top, std::min(whole.width, area.left + area.width + tileMargin) - left,
            std::min(whole.height, area.top + area.height + tileMargin) - top, area.factor};
}

gpu::Shape tileShape(const Area& tile, const ImageInfo& image, Border border) {
    const auto length = [&](int own, int whole) -> std::size_t {
        const bool wraps = border == Border::Periodic && own * tile.factor >= whole;
        return wraps || own == 1 ? own : 2 * gpu::fastLength((own + tileMargin) / 2);
    };
    return {length(tile.height, image.height), length(tile.width, image.width)};
}

} // namespace

void PreviewTile::add(const float* tile, std::vector<float>& shown) const {
    Floats::Map(shown.data(), m_area.height, m_area.width) +=
        Floats::Map(tile, m_planes.shape()[0], m_planes.shape()[1])
            .block(m_area.top - m_tile.top, m_area.left - m_tile.left, m_area.height, m_area.width);
}

PreviewTile::PreviewTile(const ImageInfo& image, std::span<const live::RowSource> planes,
                         Border border, const Area& area, Job& job)
    : m_area(area), m_tile(tileAround(area, image)),
      m_planes(job.device, tileShape(m_tile, image, border), planes.size(), gpu::Engine::Cpu) {
    const gpu::Shape& padded = m_planes.shape();
    const gpu::Shape shape{static_cast<std::size_t>(m_tile.height),
                           static_cast<std::size_t>(m_tile.width)};
    std::vector<float> values(gpu::elementCount(padded));
    for (std::size_t index = 0; index < planes.size(); ++index) {
        const auto shrunk = live::reduce(planes[index], image.width, image.height, 1, m_tile);
        Floats::Map(values.data(), padded[0], padded[1]).topLeftCorner(shape[0], shape[1]) =
            Floats::Map(shrunk.data(), shape[0], shape[1]);
        add(values.data(), m_unfiltered.emplace_back(area.pixels()));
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
        add(m_planes.result(index).host<float>().data(), shown[index]);
}

} // namespace phasor
