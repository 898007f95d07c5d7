#include "app/steps/denoise/method.h"

#include "app/steps/denoise/cosine_transform.h"

namespace phasor::denoising {
namespace {

using cosine::Block;
using cosine::Row;

/// Filters one tile at a time, small enough to stay in the cache.
///
/// It slides down strips eight pixels wide. Each row of a strip is transformed across only once,
/// and becomes one vector, so the transform down a block needs no shuffles.
class TileFilter {
public:
    void operator()(Plane noisy, Plane result) {
        m_guide = Raster(noisy.width, noisy.height);
        pass<false>(noisy);
        average(m_guide.plane(), 0);
        // The guide is whole only inside this border. It is odd, which moves the grid.
        pass<true>(noisy, blockSize - 1);
        average(result, margin);
    }

private:
    template <bool guided>
    void pass(Plane noisy, int border = 0) {
        m_sums = Raster(noisy.width, noisy.height);
        m_weights = Raster(noisy.width, noisy.height);
        const int rows = noisy.height - 2 * border;
        for (int x = border; x + blockSize <= noisy.width - border; x += 2) {
            transformAcross(noisy.part(x, border, blockSize, rows), m_strip);
            if (guided)
                transformAcross(m_guide.plane().part(x, border, blockSize, rows), m_guideStrip);
            m_stripSums.assign(rows, Row::Zero());
            m_stripWeights.assign(rows, 0);
            for (int y = 0; y + blockSize <= rows; y += 2)
                filterBlock<guided>(y);
            addStrip(x, border);
        }
    }

    static void transformAcross(Plane pixels, std::vector<Row>& strip) {
        strip.resize(pixels.height);
        for (int y = 0; y < pixels.height; ++y)
            strip[y] = cosine::mix(cosine::analysis, pixels.row(y));
    }

    template <bool guided>
    [[gnu::flatten]] void filterBlock(int y) {
        Block spectrum = cosine::forward(&m_strip[y]);
        Block gains = guided ? cosine::forward(&m_guideStrip[y]) : spectrum;
        for (Row& gain : gains) {
            if (guided)
                gain = 1 - wienerNoise / (gain.square() + wienerNoise);
            else
                gain = ((gain.square() - dropBelow) * (1 / (keepAbove - dropBelow))).max(0).min(1);
        }
        gains[0] = gains[0].max(m_meanOnly);
        Row kept = Row::Zero();
        for (int i = 0; i < blockSize; ++i) {
            spectrum[i] *= gains[i];
            kept += gains[i].square();
        }
        // Blocks that let less noise through count for more.
        const float noise = kept.sum();
        const float weight = 1 / (noise * std::sqrt(noise));
        const Block rows = cosine::inverse(spectrum);
        for (int i = 0; i < blockSize; ++i) {
            m_stripSums[y + i] += rows[i] * (weight * taper[i]);
            m_stripWeights[y + i] += weight * taper[i];
        }
    }

    [[gnu::flatten]] void addStrip(int x, int top) {
        const Row across = Eigen::Map<const Row>(taper.data());
        for (int y = 0; y < std::ssize(m_stripSums); ++y) {
            Eigen::Map<Row>(m_sums.row(top + y) + x) +=
                cosine::mix(cosine::synthesis, m_stripSums[y].data()) * across;
            Eigen::Map<Row>(m_weights.row(top + y) + x) += m_stripWeights[y] * across;
        }
    }

    void average(Plane target, int border) const {
        target.array() = (m_sums.array() / (m_weights.array() + 1e-20F))
                             .block(border, border, target.height, target.width);
    }

    const Row m_meanOnly = cosine::identity()[0];
    Raster m_guide;
    Raster m_sums;
    Raster m_weights;
    std::vector<Row> m_strip;
    std::vector<Row> m_guideStrip;
    std::vector<Row> m_stripSums;
    std::vector<float> m_stripWeights;
};

} // namespace

void filterBlocks(Plane noisy, Plane result, const Progress& progress) {
    constexpr int tileSize = 256; // even, so that all tiles share one grid of blocks
    const int columns = (result.width + tileSize - 1) / tileSize;
    const int tiles = columns * ((result.height + tileSize - 1) / tileSize);
    std::atomic<int> next = 0;
    parallelFor(tiles, 1, [&](std::size_t /*begin*/, std::size_t /*end*/) {
        TileFilter filter;
        for (int tile = next++; tile < tiles; tile = next++) {
            progress.checkCancelled();
            const int x = tile % columns * tileSize;
            const int y = tile / columns * tileSize;
            const int width = std::min(tileSize, result.width - x);
            const int height = std::min(tileSize, result.height - y);
            filter(noisy.part(x, y, width + 2 * margin, height + 2 * margin),
                   result.part(x, y, width, height));
        }
    });
}

} // namespace phasor::denoising
