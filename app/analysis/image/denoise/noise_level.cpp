#include "app/analysis/image/denoise/noise_level.h"

#include "app/analysis/image/denoise/cosine_transform.h"

namespace phasor {
namespace {

/// The mean power of a block's coefficients in two bands.
struct BlockPower {
    double coarse = 0;
    double fine = 0;
};

constexpr int firstFine = 6; // the sum of a coefficient's two indices
constexpr int coarseCount = firstFine * (firstFine + 1) / 2 - 1;
constexpr int fineCount = 63 - coarseCount;

BlockPower measureBlock(std::span<const Plane> channels, std::size_t component, int left, int top) {
    cosine::Block rows;
    for (int y = 0; y < 8; ++y) {
        cosine::Row pixels = cosine::Row::Zero();
        for (std::size_t c = 0; c < channels.size(); ++c) {
            // Without the first pixel, an even block measures exactly nothing.
            const Plane& plane = channels[c];
            pixels +=
                componentShare(channels.size(), component, c) *
                (Eigen::Map<const cosine::Row>(plane.row(top + y) + left) - plane.row(top)[left]);
        }
        rows[y] = cosine::mix(cosine::analysis, pixels.data());
    }
    const cosine::Block spectrum = cosine::forward(rows.data());
    BlockPower power;
    for (int v = 0; v < 8; ++v) {
        for (int u = v == 0 ? 1 : 0; u < 8; ++u) {
            const double value = spectrum[v][u];
            if (u + v < firstFine)
                power.coarse += value * value / coarseCount;
            else
                power.fine += value * value / fineCount;
        }
    }
    return power;
}

/// The fine band of the blocks whose coarse band is calmest. Noise in the two is independent, so
/// choosing by one does not bias the other.
double noiseOf(std::vector<BlockPower> blocks) {
    const std::size_t total = blocks.size();
    std::erase_if(blocks, [](const BlockPower& block) { return block.fine == 0; });
    // Even blocks are clipped areas or borders, unless nearly all are: then it is a drawing.
    if (blocks.size() * 5 < total || blocks.empty())
        return 0;
    const auto calm = static_cast<std::ptrdiff_t>(blocks.size() * 2 / 5 + 1);
    std::ranges::nth_element(blocks, blocks.begin() + calm - 1, {}, &BlockPower::coarse);
    blocks.resize(calm);
    std::ranges::nth_element(blocks, blocks.begin() + calm / 2, {}, &BlockPower::fine);
    constexpr double medianOverMean = 1 - 2.0 / (3 * fineCount); // of a chi-squared variable
    return std::sqrt(blocks[calm / 2].fine / medianOverMean);
}

} // namespace

float componentShare(std::size_t count, std::size_t component, std::size_t channel) {
    constexpr float shares[3][3] = {{0.57735027F, 0.57735027F, 0.57735027F},
                                    {0.70710678F, 0, -0.70710678F},
                                    {0.40824829F, -0.81649658F, 0.40824829F}};
    return count == 3 ? shares[component][channel] : static_cast<float>(component == channel);
}

std::vector<double> estimateNoise(std::span<const Plane> channels) {
    constexpr double mostBlocks = 8000;
    const int width = channels.front().width;
    const int height = channels.front().height;
    // An odd step meets the blocks of a JPEG in every position.
    const int step = std::max(static_cast<int>(std::sqrt(width / mostBlocks * height)), 3) | 1;
    std::vector<double> levels;
    for (std::size_t component = 0; component < channels.size(); ++component) {
        std::vector<BlockPower> blocks;
        for (int y = 0; y + 8 <= height; y += step)
            for (int x = 0; x + 8 <= width; x += step)
                blocks.push_back(measureBlock(channels, component, x, y));
        levels.push_back(noiseOf(std::move(blocks)));
    }
    return levels;
}

} // namespace phasor
