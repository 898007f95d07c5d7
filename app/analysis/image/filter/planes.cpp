#include "app/analysis/image/filter/planes.h"

#include "app/analysis/image/filter/border.h"
#include "app/analysis/image/filter/recipe_mask.h"
#include "app/data/parallel.h"
#include "app/io/limits.h"

#include <algorithm>
#include <bit>

namespace phasor {
namespace {

/// Draws a straight line across each run of samples that are not finite.
void bridgeGaps(std::span<float> row) {
    for (auto gap = row.begin();
         (gap = std::find_if_not(gap, row.end(), isFiniteSample)) != row.end();) {
        const auto end = std::find_if(gap, row.end(), isFiniteSample);
        const float after = end != row.end() ? *end : gap != row.begin() ? gap[-1] : 0;
        const float before = gap != row.begin() ? gap[-1] : after;
        const float step = (after - before) / static_cast<float>(end - gap + 1);
        for (float count = 1; gap != end; ++gap, ++count)
            *gap = before + step * count;
    }
}

} // namespace

float PlaneMix::meanOf(const Levels& levels) const {
    return reads[0] * levels.means[0] + reads[1] * levels.means[1] + reads[2] * levels.means[2];
}

void PlaneMix::mix(const float* pixels, int channels, float offset, std::span<float> out) const {
    const std::size_t step = channels;
    if (const auto* only = std::find(reads.begin(), reads.end(), 1.0F); only != reads.end()) {
        const float* in = pixels + (only - reads.begin());
        for (std::size_t x = 0; x < out.size(); ++x)
            out[x] = in[x * step] - offset;
        return;
    }
    const auto weights = reads;
    for (std::size_t x = 0; x < out.size(); ++x) {
        const float* in = pixels + x * step;
        out[x] = weights[0] * in[0] + weights[1] * in[1] + weights[2] * in[2] - offset;
    }
}

std::vector<PlaneMix> planeMixes(const ImageInfo& image, ImageSettings::Colour colour) {
    using Colour = ImageSettings::Colour;
    const auto channel = [](int index) {
        PlaneMix mix;
        mix.reads[index] = mix.writes[index] = 1;
        return mix;
    };
    if (image.colourChannels() == 1)
        return {{{1, 0, 0}, {1, 1, 1}}};
    if (colour == Colour::All)
        return {channel(0), channel(1), channel(2)};
    if (colour == Colour::Luminance)
        return {{{0.299F, 0.587F, 0.114F}, {1, 1, 1}}};
    return {channel(static_cast<int>(colour) - static_cast<int>(Colour::Red))};
}

Pages pagesWith(int page, const ImageInfo& image, const ImageSettings& settings) {
    return settings.volume ? Pages{0, image.pages} : Pages{page, 1};
}

gpu::Shape shapeOf(const ImageInfo& image, Pages pages) {
    gpu::Shape shape{static_cast<std::size_t>(image.height), static_cast<std::size_t>(image.width)};
    if (pages.count > 1)
        shape.insert(shape.begin(), pages.count);
    return shape;
}

gpu::Shape grownFor(gpu::Engine engine, gpu::Shape shape) {
    if (engine == gpu::Engine::Radix2)
        for (std::size_t& length : shape)
            length = std::bit_ceil(length);
    return shape;
}

Preparation preparationFor(const Recipe& recipe, const gpu::Mask& mask, const ImageInfo& image,
                           int page, gpu::Engine engine) {
    const Pages pages = pagesWith(page, image, recipe.image);
    gpu::Shape shape = shapeOf(image, pages);
    if (recipe.border == Border::Auto)
        shape = grownFor(engine, paddedShape(shape, mask, spacingOf(image)));
    return {pages, recipe.image.colour, recipe.border, wavesOf(recipe, Sampling::of(image)), shape};
}

void readPlaneRow(const Image& image, const Levels& levels, const PlaneMix& mix, int page, int x,
                  int y, std::span<float> row) {
    constexpr std::size_t piece = 1024;
    float pixels[4 * piece];
    for (std::size_t done = 0; done < row.size(); done += piece) {
        const std::span<float> part = row.subspan(done, std::min(piece, row.size() - done));
        readPixels(image, page, x + static_cast<int>(done), y, static_cast<int>(part.size()),
                   levels.origin, pixels);
        mix.mix(pixels, image.channels, mix.meanOf(levels), part);
    }
    if (levels.missing > 0)
        bridgeGaps(row);
}

void preparePlane(const Image& image, const Levels& levels, const Preparation& preparation,
                  const PlaneMix& mix, std::span<float> values, Job& job) {
    const Pages pages = preparation.pages;
    const std::size_t width = image.width;
    for (int page = pages.first; page < pages.first + pages.count; ++page) {
        const Plane plane = preparation.pageOf(values.data(), image, page);
        parallelFor(image.height, 1 + (1 << 18) / width, [&](std::size_t begin, std::size_t end) {
            for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
                if (y % 256 == 0)
                    job.checkCancelled();
                readPlaneRow(image, levels, mix, page, 0, y, {plane.row(y), width});
            }
        });
        if (!preparation.waves.empty())
            subtractWaves(preparation.waves, plane, Progress{job.isCancelled});
    }
    fillMargins(values, shapeOf(image, pages), preparation.shape, job);
}

gpu::MaskedInverse makePlanes(const ImageInfo& image, const Preparation& preparation,
                              gpu::Engine engine, gpu::Device& device) {
    const std::size_t count = planeMixes(image, preparation.colour).size();
    const std::size_t bytes = gpu::elementCount(preparation.shape) * sizeof(float);
    // On the host, a spectrum and a result for each plane, and working memory.
    checkFreeMemory(static_cast<double>(bytes * (gpu::usesOpenGl(engine) ? 1 : 2 * count + 1)));
    return {device, preparation.shape, count, engine};
}

void warnOfMissing(std::size_t missing, Progress& progress) {
    if (missing == 1)
        progress.warn(
            Text::tr("1 sample is not a finite number (NaN or infinity). It is left as it "
                     "is, and its neighbours stand in for it in the transform"));
    else if (missing > 1)
        progress.warn(
            Text::tr("%1 samples are not finite numbers (NaN or infinity). They are left as "
                     "they are, and their neighbours stand in for them in the transform")
                .arg(missing));
}

} // namespace phasor
