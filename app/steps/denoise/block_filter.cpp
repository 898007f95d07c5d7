#include "app/steps/denoise/method.h"

#include <atomic>

namespace phasor::denoising {
namespace {

// Eigen is built for the oldest processors. These vectors follow the function that they are used
// in, which is compiled a second time for those with AVX2.
using Eight = float __attribute__((vector_size(32), aligned(4), may_alias));
using EightWhole = std::int32_t __attribute__((vector_size(32)));

constexpr int lanes = 8;
constexpr int together = 4; // blocks that share each load of a weight

Eight& eightAt(float* values) {
    return *reinterpret_cast<Eight*>(values);
}

const Eight& eightAt(const float* values) {
    return *reinterpret_cast<const Eight*>(values);
}

/// Replaces each value, which is at least 1, by its logarithm.
void takeLogarithm(Eight& values) {
    constexpr std::int32_t rootOfHalf = 0x3f3504f3;
    const EightWhole shifted = reinterpret_cast<EightWhole>(values) - rootOfHalf;
    const auto mantissa = reinterpret_cast<Eight>((shifted & 0x7fffff) + rootOfHalf);
    const Eight s = (mantissa - 1) / (mantissa + 1);
    const Eight square = s * s;
    values = __builtin_convertvector(shifted >> 23, Eight) * 0.69314718F +
             s * (2 + square * (0.66666667F + square * (0.4F + square * 0.2857143F)));
}

void takeSigmoid(Eight& values) {
    constexpr float rounder = 12582912; // 1.5 x 2^23
    Eight power = values * -1.44269504F;
    power = power > 60 ? 60 : power < -60 ? -60 : power;
    const Eight rounded = power + rounder;
    const Eight x = (power - (rounded - rounder)) * 0.69314718F;
    const Eight series =
        1 + x * (1 + x * (0.5F + x * (0.16666667F +
                                      x * (0.04166667F + x * (0.00833333F + x * 0.00138889F)))));
    values = 1 / (1 + reinterpret_cast<Eight>(reinterpret_cast<EightWhole>(series) +
                                              (reinterpret_cast<EightWhole>(rounded) << 23)));
}

/// out = left in right, for matrices of 8 x 8. The rows of `in` are `stride` apart.
void sandwich(const LineBasis& left, const float* in, std::size_t stride, const LineBasis& right,
              Bins& out) {
    Eight rows[lanes] = {};
    for (int y = 0; y < lanes; ++y)
        for (int x = 0; x < lanes; ++x)
            rows[y] += in[y * stride + x] * eightAt(right[x].data());
    for (int v = 0; v < lanes; ++v) {
        Eight sum = {};
        for (int y = 0; y < lanes; ++y)
            sum += left[v][y] * rows[y];
        eightAt(&out[std::size_t{lanes} * v]) = sum;
    }
}

/// Adds `weights` times each of `in` to each of `out`. Their number is a multiple of `together`.
void addProducts(std::span<const Bins> in, const Matrix& weights, std::span<Bins> out) {
    for (std::size_t first = 0; first < in.size(); first += together)
        for (int column = 0; column < bins; column += 2 * lanes) {
            Eight sums[together][2];
            for (int i = 0; i < together; ++i)
                for (int half = 0; half < 2; ++half)
                    sums[i][half] = eightAt(&out[first + i][column + half * lanes]);
            for (int input = 0; input < bins; ++input)
                for (int i = 0; i < together; ++i)
                    for (int half = 0; half < 2; ++half)
                        sums[i][half] +=
                            in[first + i][input] * eightAt(&weights[input][column + half * lanes]);
            for (int i = 0; i < together; ++i)
                for (int half = 0; half < 2; ++half)
                    eightAt(&out[first + i][column + half * lanes]) = sums[i][half];
        }
}

void rectify(std::span<Bins> blocks) {
    for (Bins& block : blocks)
        for (int i = 0; i < bins; i += lanes)
            eightAt(&block[i]) = eightAt(&block[i]) > 0 ? eightAt(&block[i]) : 0;
}

/// One stage, a row of blocks at a time.
class StageFilter {
public:
    /// `before` is the last stage's result, or the noisy plane. It has that plane's size.
    StageFilter(const Layer& layer, const StageWeights& weights, Plane before)
        : m_layer(layer), m_weights(weights), m_before(before), m_bias(layer.biasFor(weights)),
          m_scales(layer.scales()) {
        for (int n = 0; n < lanes; ++n)
            for (int k = 0; k < lanes; ++k)
                m_transposed[k][n] = m_basis[n][k];
    }

    /// Fills `result`, whose corner is at (left, top). The blocks reach 8 pixels beyond it.
    void run(int left, int top, Plane result) {
        m_count = result.width / 4 + 3;
        const std::size_t padded = (m_count + together - 1) / together * together;
        for (auto* group : {&m_spectra, &m_features})
            for (Row& row : *group)
                row.resize(padded);
        for (Row& row : m_work)
            row.resize(padded);
        for (std::vector<float>& sums : m_sums)
            sums.assign((m_count + 1) * 4 * lanes, 0);

        for (int row = 0; row < result.height / 4 + 3; ++row) {
            std::rotate(m_spectra.begin(), m_spectra.begin() + 1, m_spectra.end());
            std::rotate(m_features.begin(), m_features.begin() + 1, m_features.end());
            describe(left - 8, top - 8 + 4 * row);
            if (row < 2)
                continue;
            filterMiddleRow();
            // The upper half of these blocks is now complete.
            const std::size_t stride = (m_count + 1) * 4;
            for (int y = 0; y < 4 && row > 2; ++y)
                for (int x = 0; x < result.width; ++x)
                    result.row(4 * (row - 3) + y)[x] =
                        m_sums[0][y * stride + 8 + x] / m_sums[1][y * stride + 8 + x];
            for (std::vector<float>& sums : m_sums)
                std::fill(std::copy(sums.begin() + std::ssize(sums) / 2, sums.end(), sums.begin()),
                          sums.end(), 0);
        }
    }

private:
    using Row = std::vector<Bins>;

    /// The spectra and the first features of the blocks from (left, top) on.
    void describe(int left, int top) {
        const bool isGuided = m_layer.guide.data != nullptr;
        auto& [powers, sizes, signedSizes, guides] = m_work;
        for (std::size_t block = 0; block < m_count; ++block) {
            const auto transform = [&](const Plane& plane, Bins& out) {
                sandwich(m_transposed, plane.row(top) + left + 4 * block, plane.stride, m_basis,
                         out);
            };
            Bins& own = m_spectra.back()[block];
            transform(m_layer.noisy, own);
            if (m_before.data == m_layer.noisy.data)
                sizes[block] = own;
            else
                transform(m_before, sizes[block]);
            if (isGuided)
                transform(m_layer.guide, guides[block]);
            const float gain =
                1 / std::sqrt(m_layer.law.at((isGuided ? guides[block] : own)[0] / 8));

            for (int i = 0; i < bins; i += lanes) {
                const Eight scale = gain * eightAt(&m_scales[i]);
                const auto takePower = [&](const Bins& from, Bins& to) {
                    const Eight value = eightAt(&from[i]) * scale;
                    takeLogarithm(eightAt(&to[i]) = 1 + value * value);
                };
                takePower(own, powers[block]);
                if (isGuided)
                    takePower(guides[block], guides[block]);
                const Eight guess = eightAt(&sizes[block][i]) * scale;
                Eight& size = eightAt(&sizes[block][i]) = 1 + 2 * (guess < 0 ? -guess : guess);
                takeLogarithm(size);
                eightAt(&signedSizes[block][i]) = guess < 0 ? -size : size;
            }
        }
        Row& features = m_features.back();
        std::ranges::fill(features, m_bias);
        for (int part = 0; part < 3; ++part)
            addProducts(m_work[part], m_weights.first[part], features);
        if (isGuided)
            addProducts(guides, m_weights.guided, features);
        rectify(features);
    }

    /// Masks all but the outermost blocks, and adds their pixels to the sums.
    void filterMiddleRow() {
        auto& [mixed, hidden, gains, shares] = m_work;
        for (std::size_t block = 1; block + 1 < m_count; ++block)
            for (int i = 0; i < bins; i += lanes) {
                Eight sum = eightAt(&m_weights.neighboursBias[i]);
                for (int other = 0; other < 9; ++other)
                    sum += eightAt(&m_weights.neighbours[other][i]) *
                           eightAt(&m_features[other / 3][block + other % 3 - 1][i]);
                eightAt(&mixed[block][i]) = sum > 0 ? sum : 0;
            }
        std::ranges::fill(hidden, m_weights.secondBias);
        addProducts(mixed, m_weights.second, hidden);
        rectify(hidden);
        std::ranges::fill(gains, m_weights.gainsBias);
        addProducts(hidden, m_weights.gains, gains);
        std::ranges::fill(shares, m_weights.sharesBias);
        addProducts(hidden, m_weights.shares, shares);

        const std::size_t stride = (m_count + 1) * 4;
        for (std::size_t block = 1; block + 1 < m_count; ++block) {
            const Bins& own = m_spectra[1][block];
            Bins& masked = gains[block];
            for (int i = 0; i < bins; i += lanes) {
                takeSigmoid(eightAt(&masked[i]));
                eightAt(&masked[i]) *= eightAt(&own[i]);
            }
            masked[0] = own[0];
            Bins pixels;
            sandwich(m_basis, masked.data(), lanes, m_transposed, pixels);
            for (std::size_t y = 0; y < lanes; ++y) {
                Eight& share = eightAt(&shares[block][lanes * y]);
                takeSigmoid(share);
                share += leastShare;
                eightAt(&m_sums[0][y * stride + 4 * block]) += share * eightAt(&pixels[lanes * y]);
                eightAt(&m_sums[1][y * stride + 4 * block]) += share;
            }
        }
    }

    const Layer& m_layer;
    const StageWeights& m_weights;
    Plane m_before;
    Bins m_bias;
    Bins m_scales;
    LineBasis m_basis = cosineBasis();
    LineBasis m_transposed{};
    std::size_t m_count = 0;      ///< blocks in a row
    std::array<Row, 3> m_spectra; ///< of the last three rows
    std::array<Row, 3> m_features;
    std::array<Row, 4> m_work;
    std::array<std::vector<float>, 2>
        m_sums; ///< of weighted pixels and of weights, over eight rows
};

#if defined(__x86_64__)
[[gnu::target("avx2,fma"), gnu::flatten]] void runWide(StageFilter& filter, int left, int top,
                                                       Plane result) {
    filter.run(left, top, result);
}
#endif

void runAtBest(StageFilter& filter, int left, int top, Plane result) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        runWide(filter, left, top, result);
        return;
    }
#endif
    filter.run(left, top, result);
}

/// `result` lies `inset` pixels inside the layer's planes.
void runStage(const Layer& layer, const StageWeights& weights, Plane before, int inset,
              Plane result, const Progress& progress) {
    constexpr int side = 372; // 96 blocks, with those beyond its edges
    const int columns = (result.width + side - 1) / side;
    const int chunks = columns * ((result.height + side - 1) / side);
    std::atomic<int> next = 0;
    parallelFor(chunks, 1, [&](std::size_t /*begin*/, std::size_t /*end*/) {
        StageFilter filter(layer, weights, before);
        for (int chunk = next++; chunk < chunks; chunk = next++) {
            progress.checkCancelled();
            const int x = chunk % columns * side;
            const int y = chunk / columns * side;
            runAtBest(filter, inset + x, inset + y,
                      result.part(x, y, std::min(side, result.width - x),
                                  std::min(side, result.height - y)));
        }
    });
}

} // namespace

void filterBlocks(const Layer& layer, Plane result, const Progress& progress) {
    // The first grid starts two pixels before the second, which the result's corner is on.
    constexpr int inset = margin - 10;
    const auto& [rough, fine] = stageWeights();
    Raster guess(layer.noisy.width, layer.noisy.height);
    runStage(layer, rough, layer.noisy, inset,
             guess.plane().part(inset, inset, guess.width - 2 * inset, guess.height - 2 * inset),
             progress);
    runStage(layer, fine, guess.plane(), margin, result, progress);
}

} // namespace phasor::denoising
