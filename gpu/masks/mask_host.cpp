// Evaluates a mask on the host, step by step over a block. shaders/live/mask.glsl is its twin.

#include "gpu/masks/mask_program.h"

#include <algorithm>
#include <cmath>

namespace phasor::gpu::masks {
namespace {

/// Keeps a bin that lies exactly on a hard edge, whatever the rounding.
constexpr float edgeSlack = 1.000001F;
/// Values that are worked on together, within the first-level cache.
constexpr std::size_t chunkSize = 512;

void lowPassGains(const float* radiiSquared, std::size_t count, float inverseSquare, int order,
                  float* gains) {
    if (order <= 0) {
        for (std::size_t i = 0; i < count; ++i)
            gains[i] = edgeProfile(radiiSquared[i] * inverseSquare, order == 0 ? 1 : 0);
        return;
    }
    // The clamp keeps the power clear of overflow and of slow subnormal numbers.
    const float limit = std::exp2(60.0F / static_cast<float>(order));
    float squares[chunkSize];
    for (std::size_t i = 0; i < count; ++i) {
        const float ratio = radiiSquared[i] * inverseSquare;
        const float capped = ratio < limit ? ratio : limit;
        squares[i] = capped > 1 / limit ? capped : 1 / limit;
        gains[i] = 1;
    }
    for (int exponent = order; exponent > 0; exponent /= 2) {
        if (exponent % 2 != 0)
            for (std::size_t i = 0; i < count; ++i)
                gains[i] *= squares[i];
        if (exponent > 1)
            for (std::size_t i = 0; i < count; ++i)
                squares[i] *= squares[i];
    }
    for (std::size_t i = 0; i < count; ++i)
        gains[i] = 1 / (1 + gains[i]);
}

/// Turns squared frequencies into how much of each the band rejects.
void bandCovers(const MaskStep& step, float* values, std::size_t count) {
    const auto order = static_cast<int>(step.c);
    const bool twoEdges = step.d > 0;
    // Each hard edge is compared alone, as a narrow band would magnify the rounding.
    if (twoEdges && order < 0) {
        for (std::size_t i = 0; i < count; ++i)
            values[i] =
                values[i] * step.a * edgeSlack >= 1 && values[i] * step.b <= edgeSlack ? 0 : 1;
        return;
    }
    for (std::size_t i = 0; twoEdges && i < count; ++i) {
        const float offCentre = values[i] - step.radius * step.radius;
        values[i] = offCentre * offCentre / std::max(values[i], 1e-30F);
    }
    const bool highPass = step.a > 0 && !twoEdges;
    float gains[chunkSize];
    lowPassGains(values, count, twoEdges ? step.d : highPass ? step.a : step.b, order, gains);
    for (std::size_t i = 0; i < count; ++i)
        values[i] = highPass ? gains[i] : 1 - gains[i];
}

float directionCover(const MaskStep& step, float fx, float fy, float widthLimit) {
    const float along = std::abs(fx * step.a + fy * step.b);
    const float across = std::abs(fy * step.a - fx * step.b);
    const bool isFan = step.type() == MaskStep::Kind::Fan;
    if (across > (isFan ? along * widthLimit : widthLimit))
        return 0;
    const float ratio = (isFan ? std::atan2(across, along) : across) / step.radius;
    const float spared =
        edgeProfile((fx * fx + fy * fy) / (step.c * step.c), std::min(step.softness, 0.5F));
    return edgeProfile(ratio * ratio, step.softness) * (1 - spared);
}

float segmentCover(const MaskStep& step, float fx, float fy) {
    const float dx = step.c - step.a;
    const float dy = step.d - step.b;
    float x = fx - step.a;
    float y = fy - step.b;
    const float along =
        std::clamp((x * dx + y * dy) / std::max(dx * dx + dy * dy, 1e-30F), 0.0F, 1.0F);
    x -= along * dx;
    y -= along * dy;
    return edgeProfile((x * x + y * y) / (step.radius * step.radius), step.softness);
}

/// Rows of one slice whose frequencies rise steadily, so that a shape covers one box of them.
class MaskPatch {
public:
    MaskPatch(const FrequencyGrid& grid, const BinBlock& block, std::span<float> gains,
              const MagnitudeFunction& magnitude)
        : m_block(block), m_gains(gains), m_magnitude(magnitude), m_fx(block.columns),
          m_fy(block.rows), m_fz(grid.z.at(block.z)), m_cover(gains.size()) {
        for (std::size_t x = 0; x < block.columns; ++x)
            m_fx[x] = grid.x.at(block.x + x);
        for (std::size_t y = 0; y < block.rows; ++y)
            m_fy[y] = grid.y.at(block.y + y);
    }

    void run(const MaskProgram& program) {
        std::ranges::fill(m_gains, 1.0F);
        for (const MaskStep& step : program) {
            if (step.isLocal())
                coverLocal(step);
            else if (step.type() == MaskStep::Kind::EndLayer)
                endLayer(step.a, step.b != 0);
            else if (step.type() == MaskStep::Kind::Band)
                coverBand(step);
            else
                coverDirection(step);
        }
    }

private:
    struct Box {
        std::size_t left, right, top, bottom;
    };

    Box whole() const { return {0, m_fx.size(), 0, m_fy.size()}; }

    void coverBand(const MaskStep& step) {
        float* cover = m_cover.data();
        for (const float fy : m_fy) {
            const float rest = fy * fy + m_fz * m_fz;
            for (std::size_t x = 0; x < m_fx.size(); ++x)
                cover[x] = m_fx[x] * m_fx[x] + rest;
            cover += m_fx.size();
        }
        for (std::size_t start = 0; start < m_cover.size(); start += chunkSize)
            bandCovers(step, m_cover.data() + start, std::min(chunkSize, m_cover.size() - start));
        m_touched.push_back(whole());
    }

    void coverDirection(const MaskStep& step) {
        const bool isFan = step.type() == MaskStep::Kind::Fan;
        const float reach = step.reach();
        // For a fan, the tangent of its reach.
        const float limit = !isFan ? reach : reach < 1.5F ? std::tan(reach) : INFINITY;
        const auto isNyquist = [](float f) { return std::abs(std::abs(f) - 0.5F) < 1e-6F; };
        float* cover = m_cover.data();
        for (const float fy : m_fy)
            for (const float fx : m_fx) {
                *cover = directionCover(step, fx, fy, limit);
                // The highest frequency has no sign, so it stands for two directions.
                if (isNyquist(fx) || isNyquist(fy))
                    *cover = std::max(*cover, directionCover(step, fx, -fy, limit));
                ++cover;
            }
        m_touched.push_back(whole());
    }

    void coverLocal(const MaskStep& step) {
        const float reach = step.reach();
        const auto index = [](const std::vector<float>& axis, float f) -> std::size_t {
            return std::ranges::lower_bound(axis, f) - axis.begin();
        };
        const Box box{index(m_fx, std::min(step.a, step.c) - reach),
                      index(m_fx, std::max(step.a, step.c) + reach),
                      index(m_fy, std::min(step.b, step.d) - reach),
                      index(m_fy, std::max(step.b, step.d) + reach)};
        if (box.left == box.right || box.top == box.bottom)
            return;
        for (std::size_t y = box.top; y < box.bottom; ++y)
            for (std::size_t x = box.left; x < box.right; ++x) {
                float& cover = m_cover[y * m_fx.size() + x];
                float own = segmentCover(step, m_fx[x], m_fy[y]);
                if (step.level > 0 && own > 0) {
                    const float magnitude = m_magnitude(m_block.x + x, m_block.y + y, m_block.z);
                    own *= 1 - step.level / std::max(magnitude, step.level);
                }
                cover = step.type() == MaskStep::Kind::Notch   ? cover + own - cover * own
                        : step.type() == MaskStep::Kind::Paint ? std::max(cover, own)
                                                               : std::min(cover, 1 - own);
            }
        m_touched.push_back(box);
    }

    /// Clears the cover as it is applied, so that overlapping boxes count once.
    void endLayer(float strength, bool inverted) {
        if (inverted)
            m_touched.assign(1, whole());
        const float base = inverted ? 1 - strength : 1;
        const float slope = inverted ? strength : -strength;
        const auto apply = [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                m_gains[i] *= base + slope * m_cover[i];
                m_cover[i] = 0;
            }
        };
        const std::size_t width = m_fx.size();
        for (const Box& box : m_touched) {
            if (box.right - box.left == width)
                apply(box.top * width, box.bottom * width);
            else
                for (std::size_t y = box.top; y < box.bottom; ++y)
                    apply(y * width + box.left, y * width + box.right);
        }
        m_touched.clear();
    }

    BinBlock m_block;
    std::span<float> m_gains;
    const MagnitudeFunction& m_magnitude;
    std::vector<float> m_fx;
    std::vector<float> m_fy;
    float m_fz;
    std::vector<float> m_cover; ///< How much the current layer rejects.
    std::vector<Box> m_touched;
};

} // namespace

float edgeProfile(float ratioSquared, float softness) {
    if (softness == 0)
        return ratioSquared <= edgeSlack ? 1 : 0;
    const float exponent = softness == 1      ? ratioSquared
                           : softness == 0.5F ? ratioSquared * ratioSquared
                                              : std::pow(ratioSquared, 1 / softness);
    return exponent < 30 ? std::exp2(-exponent) : 0;
}

void evaluateMask(const MaskProgram& program, const FrequencyGrid& grid, const BinBlock& block,
                  std::span<float> gains, const MagnitudeFunction& magnitude) {
    const std::size_t end = block.y + block.rows;
    const std::size_t rowsAtOnce = 1 + (std::size_t{1} << 14) / block.columns;
    std::size_t done = 0;
    for (std::size_t z = block.z; z < block.z + block.slices; ++z)
        for (std::size_t y = block.y; y < end;) {
            const std::size_t stop = y < grid.y.wrap ? std::min(end, grid.y.wrap) : end;
            const BinBlock part{block.x, y, z, block.columns, std::min(rowsAtOnce, stop - y), 1};
            MaskPatch(grid, part, gains.subspan(done, part.rows * part.columns), magnitude)
                .run(program);
            done += part.rows * part.columns;
            y += part.rows;
        }
}

} // namespace phasor::gpu::masks
