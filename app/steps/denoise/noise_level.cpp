#include "app/steps/denoise/noise_level.h"

#include "app/steps/denoise/cosine_transform.h"

namespace phasor {
namespace {

/// The mean power of a block's coefficients in three bands.
struct BlockPower {
    double coarse = 0;
    double middle = 0;
    double fine = 0;
};

// Bands go by the sum of a coefficient's two indices.
constexpr int firstMiddle = 3;
constexpr int firstFine = 6;
constexpr int coarseCount = firstMiddle * (firstMiddle + 1) / 2 - 1;
constexpr int middleCount = firstFine * (firstFine + 1) / 2 - 1 - coarseCount;
constexpr int fineCount = 63 - middleCount - coarseCount;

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
            if (u + v < firstMiddle)
                power.coarse += value * value / coarseCount;
            else if (u + v < firstFine)
                power.middle += value * value / middleCount;
            else
                power.fine += value * value / fineCount;
        }
    }
    return power;
}

/// The level of a band of `count` coefficients, in the share of blocks that are calmest by `busy`.
/// Noise in different bands is independent, so choosing by one does not bias another.
double calmLevel(std::span<BlockPower> blocks, double share, double (*busy)(const BlockPower&),
                 double BlockPower::*band, int count) {
    const auto calm =
        blocks.first(static_cast<std::size_t>(share * static_cast<double>(blocks.size())) + 1);
    std::ranges::nth_element(blocks, blocks.begin() + std::ssize(calm) - 1, {}, busy);
    const auto median = calm.begin() + std::ssize(calm) / 2;
    std::ranges::nth_element(calm, median, {}, band);
    const double medianOverMean = 1 - 2.0 / (3 * count); // of a chi-squared variable
    return std::sqrt((*median).*band / medianOverMean);
}

double noiseOf(std::vector<BlockPower> blocks) {
    const std::size_t total = blocks.size();
    std::erase_if(blocks, [](const BlockPower& block) { return block.fine == 0; });
    // Even blocks are clipped areas or borders, unless nearly all are: then it is a drawing.
    if (blocks.size() * 5 < total || blocks.empty())
        return 0;
    const double fine = calmLevel(
        blocks, 0.4, [](const BlockPower& block) { return block.coarse + 3 * block.middle; },
        &BlockPower::fine, fineCount);
    // JPEG, demosaicing and resampling leave little noise in the fine band. The middle one holds
    // more of the picture, so it counts only where it is clearly higher.
    const double middle = calmLevel(
        blocks, 0.15, [](const BlockPower& block) { return block.coarse; }, &BlockPower::middle,
        middleCount);
    return std::max(fine, std::min(middle, 2 * (middle - 0.7 * fine)));
}

} // namespace

float componentShare(std::size_t count, std::size_t component, std::size_t channel) {
    constexpr float shares[3][3] = {{0.57735027F, 0.57735027F, 0.57735027F},
                                    {0.70710678F, 0, -0.70710678F},
                                    {0.40824829F, -0.81649658F, 0.40824829F}};
    return count == 3 ? shares[component][channel] : static_cast<float>(component == channel);
}

std::vector<double> estimateNoise(std::span<const Plane> channels, const IsFilled& isFilled) {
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
                if (!isFilled || !isFilled({x, y, 8, 8}))
                    blocks.push_back(measureBlock(channels, component, x, y));
        levels.push_back(noiseOf(std::move(blocks)));
    }
    return levels;
}

} // namespace phasor
