#include "app/steps/deconvolve/richardson_lucy.h"

#include "app/data/limits.h"
#include "app/measure/image/neighbourhoods.h"
#include "app/measure/image/spectrum.h"
#include "gpu/device.h"
#include "gpu/plan.h"

namespace phasor {
namespace {

/// Blurs volumes of one shape on an engine, where the kernel's spectrum stays.
class Blurring {
public:
    Blurring(const Blur& kernel, const std::array<int, 3>& size, const gpu::Shape& shape,
             gpu::Engine engine, gpu::Device& device)
        : m_forward(device, {shape, gpu::Type::R2C}, engine),
          m_inverse(device, {.shape = shape, .type = gpu::Type::C2R, .multiplied = true}, engine),
          m_spectrum(m_forward.makeOutput()), m_kernels{m_forward.makeOutput(),
                                                        m_forward.makeOutput()} {
        const auto [depth, height, width] = size;
        for (const int sign : {1, -1}) {
            Floats placed = Floats::Zero(Eigen::Index{depth} * height, width);
            for (int row = 0; row < kernel.weights.height; ++row) {
                const int z = ImageSpectrum::wrapped(
                    sign * (row / kernel.rows() - kernel.centreSlice), depth);
                const int y = ImageSpectrum::wrapped(
                    sign * (row % kernel.rows() - kernel.centre.y()), height);
                for (int x = 0; x < kernel.weights.width; ++x)
                    placed(z * height + y,
                           ImageSpectrum::wrapped(sign * (x - kernel.centre.x()), width)) +=
                        std::max(kernel.weights.row(row)[x], 0.0F);
            }
            placed /= placed.sum();
            m_forward.execute(bufferOf(placed), m_kernels.at(sign < 0 ? 1 : 0));
        }
    }

    void blur(Floats& values, bool mirrored = false) {
        gpu::Buffer buffer = bufferOf(values);
        m_forward.execute(buffer, m_spectrum);
        m_inverse.execute(m_spectrum, m_kernels.at(mirrored ? 1 : 0), buffer);
    }

private:
    static gpu::Buffer bufferOf(Floats& values) {
        return gpu::Buffer::wrap(std::as_writable_bytes(std::span(values.data(), values.size())));
    }

    gpu::Plan m_forward;
    gpu::Plan m_inverse;
    gpu::Buffer m_spectrum;
    std::array<gpu::Buffer, 2> m_kernels;
};

/// Takes steps from `light`, and leaves the result there. `seen` is 1 where `counts` may be looked
/// at, and `goesOn` is given each step's prediction of them. Steps are lengthened as by Biggs and
/// Andrews.
void iterate(Blurring& blurring, const Floats& counts, const Floats& seen, float ground,
             Floats& light, const std::function<bool(const Floats&)>& goesOn) {
    constexpr float tiny = 1e-6F;
    Floats reach = seen;
    blurring.blur(reach, true);
    reach = reach.max(0.02F);
    Floats before = light;
    Floats change = Floats::Zero(light.rows(), light.cols());
    Floats ahead;
    Floats work;
    for (float haste = 0;;) {
        work = ahead = (light + haste * (light - before)).max(light / 4).max(tiny);
        blurring.blur(work);
        work = work.max(tiny) + ground;
        if (!goesOn(work))
            return;
        work = seen * (counts / work - 1);
        blurring.blur(work, true);
        work = ahead * (work / reach).max(-1);
        const float agreement = (work * change).sum() / std::max(change.square().sum(), 1e-30F);
        haste = std::clamp(agreement, 0.0F, 0.95F);
        change.swap(work);
        before.swap(light);
        light = ahead + change;
    }
}

} // namespace

bool isPhotonLimited(const Raster& picture) {
    constexpr int side = 6;
    // A blurred picture has no detail so fine as these differences, which leaves the noise.
    std::vector<std::pair<float, float>> blocks;
    const int step =
        3 + static_cast<int>(std::sqrt(static_cast<double>(picture.values.size()) / 4e4));
    for (int y = 0; y + side <= picture.height; y += step)
        for (int x = 0; x + side <= picture.width; x += step) {
            const auto block = picture.array().block<side, side>(y, x);
            const auto across =
                (block.leftCols<4>() - 2 * block.middleCols<4>(1) + block.rightCols<4>()).eval();
            const auto both =
                across.topRows<4>() - 2 * across.middleRows<4>(1) + across.bottomRows<4>();
            blocks.emplace_back(block.mean(), both.abs().mean());
        }
    std::ranges::sort(blocks);
    const auto noiseFrom = [&](double from, double to, double share) {
        std::vector<float> sizes;
        const auto count = static_cast<double>(blocks.size());
        for (auto i = static_cast<std::size_t>(from * count); static_cast<double>(i) < to * count;
             ++i)
            sizes.push_back(blocks[i].second);
        return quantileOf(sizes, share);
    };
    if (blocks.size() < 64)
        return false;
    const float top = blocks[blocks.size() * 199 / 200].first - blocks.front().first;
    const bool isMostlyDark = blocks[blocks.size() / 3].first - blocks.front().first < 0.2F * top;
    // Detail that the blur has spared is in some blocks only, and noise in all.
    const float bright = noiseFrom(0.96, 1, 0.2);
    return isMostlyDark && bright > 1.4F * noiseFrom(0.02, 0.25, 0.5) &&
           noiseFrom(0.96, 1, 0.8) < 2.5F * bright;
}

Raster richardsonLucy(const Raster& blurred, int slices, const Blur& kernel,
                      const DeconvolveOptions& options, Job& job) {
    constexpr int mostSteps = 60;
    const int rows = blurred.height / slices;
    const auto padded = [&](int length, int kernelLength) {
        return options.periodic || kernelLength == 1
                   ? length
                   : static_cast<int>(gpu::fastLength(length + std::min(kernelLength, length)));
    };
    const std::array size{padded(slices, kernel.slices), padded(rows, kernel.rows()),
                          padded(blurred.width, kernel.weights.width)};
    const gpu::Shape shape(size.begin() + (size[0] > 1 ? 0 : 1), size.end());
    checkFreeMemory(12.0 * sizeof(float) * static_cast<double>(gpu::elementCount(shape)));

    // Counts are measured from the lowest, and in units of their mean. The ground, an even glow or
    // a camera's offset, is not light to be sharpened.
    const float lowest = blurred.array().minCoeff();
    const auto unit = static_cast<float>((blurred.array() - lowest).cast<double>().mean());
    if (!(unit > 0))
        return blurred;
    const float ground = (sampledQuantile(boxMean(blurred.array(), 3), 0.01) - lowest) / unit;
    Floats counts = Floats::Zero(Eigen::Index{size[0]} * size[1], size[2]);
    Floats inside = counts;
    const auto sliceOf = [&](Floats& volume, Eigen::Index z) {
        return volume.block(z * size[1], 0, rows, blurred.width);
    };
    for (Eigen::Index z = 0; z < slices; ++z) {
        sliceOf(counts, z) = (blurred.array().middleRows(z * rows, rows) - lowest) / unit;
        sliceOf(inside, z) = 1;
    }
    const Floats hidden =
        inside *
        Floats::NullaryExpr(counts.rows(), counts.cols(), [](Eigen::Index y, Eigen::Index x) {
            return (x + 5 * y) % 13 == 0 ? 1.0F : 0.0F;
        });

    Floats light;
    job.device.withFallback({shape, gpu::Type::R2C}, gpu::Usage::Repeated, [&](gpu::Engine engine) {
        Blurring blurring(kernel, size, shape, engine, job.device);
        const auto start = [&] {
            light.setConstant(counts.rows(), counts.cols(), std::max(1 - ground, 0.01F));
        };
        int step = 0;
        int best = 0;
        double leastMiss = std::numeric_limits<double>::infinity();
        start();
        iterate(blurring, counts, inside - hidden, ground, light, [&](const Floats& expected) {
            job.report(0.5 * step / mostSteps);
            const double miss =
                (hidden * (expected - counts * expected.log())).cast<double>().sum();
            if (miss < leastMiss)
                std::tie(leastMiss, best) = std::pair(miss, step);
            return ++step < mostSteps && step < best + 4;
        });
        const auto wanted =
            static_cast<int>(std::clamp(best / options.smoothing + 0.5, 2.0, 500.0));
        step = 0;
        start();
        iterate(blurring, counts, inside, ground, light, [&](const Floats&) {
            job.report(0.5 + 0.5 * step / wanted);
            return step++ < wanted;
        });
    });
    // A little light is always put beyond the edges.
    const double due = (inside * (counts - ground)).cast<double>().sum();
    light *= static_cast<float>(std::clamp(due / (inside * light).cast<double>().sum(), 0.5, 2.0));
    Raster result(blurred.width, blurred.height);
    result.origin = blurred.origin;
    for (Eigen::Index z = 0; z < slices; ++z)
        result.array().middleRows(z * rows, rows) = (sliceOf(light, z) + ground) * unit + lowest;
    return result;
}

} // namespace phasor
