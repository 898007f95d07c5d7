#include "app/steps/mask/image/planes.h"

#include "app/data/holes.h"
#include "app/data/limits.h"
#include "app/steps/mask/image/border.h"
#include "app/steps/mask/image/image_mask.h"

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

void readRowWithHoles(const Image& image, const Levels& levels, const PlaneMix& mix, int page,
                      int x, int y, std::span<float> row) {
    constexpr std::size_t piece = 1024;
    float pixels[4 * piece];
    for (std::size_t done = 0; done < row.size(); done += piece) {
        const std::span<float> part = row.subspan(done, std::min(piece, row.size() - done));
        readPixels(image, page, x + static_cast<int>(done), y, static_cast<int>(part.size()),
                   levels.origin, pixels);
        mix.mix(pixels, image.channels, mix.meanOf(levels), part);
    }
}

/// What fills a hole holds no wave, which weakens the fit. So the holes are filled again from what
/// the waves leave, and given the waves that were found, until the fit has settled.
void subtractWaves(const Image& image, const Levels& levels, const PlaneMix& mix, int page,
                   const Preparation& preparation, const Plane& all, const Job& job) {
    const std::vector<PixelWave>& waves = preparation.waves;
    const QRect& area = preparation.waveArea;
    const Plane plane = all.part(area.x(), area.y(), area.width(), area.height());
    const Progress quiet{job.isCancelled};
    const double share =
        std::min(0.9, static_cast<double>(levels.missing) /
                          static_cast<double>(image.pixelsPerPage() * image.colourChannels()));
    if (share > 0.002) {
        Raster known(plane.width, plane.height);
        for (int y = 0; y < plane.height; ++y)
            readRowWithHoles(image, levels, mix, page, area.x(), area.y() + y,
                             {known.row(y), static_cast<std::size_t>(plane.width)});
        std::vector<PixelWave> whole = waves;
        for (PixelWave& wave : whole)
            wave.strength = 1;
        const int rounds = std::clamp(static_cast<int>(std::log(0.01) / std::log(share)), 3, 16);
        for (int round = 0; round < rounds; ++round) {
            Raster rest(plane.array());
            WaveSet(whole, rest.plane(), quiet).finish();
            plane.array() -= rest.array();
            rest.array() = known.array().isFinite().select(rest.array(), NAN);
            fillHoles(rest.plane());
            plane.array() += rest.array();
        }
    }
    WaveSet(waves, plane, quiet).finish();
}

} // namespace

float PlaneMix::meanOf(const Levels& levels) const {
    return reads[0] * levels.means[0] + reads[1] * levels.means[1] + reads[2] * levels.means[2];
}

void PlaneMix::mix(const float* pixels, int channels, float offset, std::span<float> out) const {
    const std::size_t step = channels;
    if (const auto* only = std::ranges::find(reads, 1.0F); only != reads.end()) {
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
        return {{{float{lumaWeights[0]}, float{lumaWeights[1]}, float{lumaWeights[2]}}, {1, 1, 1}}};
    if (colour == Colour::Chroma) {
        // These three sum to no luma, and stay so under any one filter.
        std::vector<PlaneMix> differences{channel(0), channel(1), channel(2)};
        for (PlaneMix& mix : differences)
            for (int index = 0; index < 3; ++index)
                mix.reads[index] -= static_cast<float>(lumaWeights[index]);
        return differences;
    }
    return {channel(static_cast<int>(colour) - static_cast<int>(Colour::Red))};
}

Pages pagesWith(int page, const ImageInfo& image, const ImageSettings& settings) {
    if (settings.volume && image.axes.empty())
        return {0, image.pages};
    int stride = image.pages;
    for (const StackAxis& axis : image.axes) {
        stride /= axis.size;
        if (settings.volume && axis.name == 'Z')
            return {page - page / stride % axis.size * stride, axis.size, stride};
    }
    return {page};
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
    Preparation made{pages, recipe.image.colour, recipe.border,
                     wavesOf(recipe, Sampling::of(image)), shape};
    if (!made.waves.empty())
        made.waveArea = boundsOf(recipe.scope.protections, {0, 0, image.width, image.height});
    return made;
}

void readPlaneRow(const Image& image, const Levels& levels, const PlaneMix& mix, int page, int x,
                  int y, std::span<float> row) {
    readRowWithHoles(image, levels, mix, page, x, y, row);
    if (levels.missing > 0)
        bridgeGaps(row);
}

void readPlane(const Image& image, const Levels& levels, const PlaneMix& mix, int page,
               const Plane& plane, const Progress& progress) {
    const std::size_t width = image.width;
    parallelForEach(image.height, 1 + (1 << 18) / width, [&](int y) {
        if (y % 256 == 0)
            progress.checkCancelled();
        readRowWithHoles(image, levels, mix, page, 0, y, {plane.row(y), width});
    });
    if (levels.missing > 0)
        fillHoles(plane);
}

void preparePlane(const Image& image, const Levels& levels, const Preparation& preparation,
                  const PlaneMix& mix, std::span<float> values, Job& job) {
    const Pages pages = preparation.pages;
    for (int index = 0; index < pages.count; ++index) {
        const Plane plane = preparation.pageOf(values.data(), image, pages[index]);
        readPlane(image, levels, mix, pages[index], plane, job);
        if (!preparation.waveArea.isEmpty())
            subtractWaves(image, levels, mix, pages[index], preparation, plane, job);
    }
    fillMargins(values, shapeOf(image, pages), preparation.shape, job);
}

gpu::MaskedInverse makePlanes(const ImageInfo& image, const Preparation& preparation,
                              gpu::Engine engine, gpu::Device& device) {
    const std::size_t count = planeMixes(image, preparation.colour).size();
    const std::size_t bytes = gpu::elementCount(preparation.shape) * sizeof(float);
    // On the host, a spectrum and a result for each plane, and working memory.
    checkFreeMemory(static_cast<double>(bytes * (gpu::usesOpenGl(engine) ? 1 : 2 * count + 1)));
    gpu::MaskedInverse planes(device, preparation.shape, count, engine);
    planes.needOnlyRows(image.height);
    return planes;
}

void warnOfMissing(std::size_t missing, const ImageInfo& image, Progress& progress) {
    if (image.declaresHoles())
        return;
    if (missing == 1)
        progress.warn("1 sample is not a finite number (NaN or infinity). It is left as it is, and "
                      "its neighbours stand in for it in the transform");
    else if (missing > 1)
        progress.warn("%1 samples are not finite numbers (NaN or infinity). They are left as they "
                      "are, and their neighbours stand in for them in the transform",
                      missing);
}

} // namespace phasor
