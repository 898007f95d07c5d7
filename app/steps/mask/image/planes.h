#pragma once

#include "app/steps/mask/image/levels.h"
#include "app/steps/recipe.h"
#include "app/steps/waves/wave_set.h"
#include "gpu/mask.h"

// An image is filtered as one to three planes of floats. Each has its mean taken out, so that every
// filter keeps the mean, and its margins filled.

namespace phasor {

/// How a plane relates to red, green and blue. Grey counts as all three.
struct PlaneMix {
    std::array<float, 3> reads{};  ///< the plane as a sum of the channels
    std::array<float, 3> writes{}; ///< how a change in the plane reaches the channels

    float meanOf(const Levels& levels) const;
    /// The plane's values, less `offset`, for interleaved pixels.
    void mix(const float* pixels, int channels, float offset, std::span<float> out) const;
};

std::vector<PlaneMix> planeMixes(const ImageInfo& image, ImageSettings::Colour colour);

/// All that the forward transforms depend on.
struct Preparation {
    Pages pages;
    ImageSettings::Colour colour = ImageSettings::Colour::All;
    Border border = Border::Auto;
    std::vector<PixelWave> waves;
    gpu::Shape shape; ///< with the margins
    QRect waveArea;   ///< where the waves are fitted

    std::size_t stride() const { return shape.back(); }
    std::size_t pageSize() const { return shape.back() * shape[shape.size() - 2]; }
    /// One page of a plane, without the margins.
    Plane pageOf(float* values, const ImageInfo& image, int page) const {
        return {values + pageSize() * pages.indexOf(page), image.width, image.height, stride()};
    }
    bool operator==(const Preparation&) const = default;
};

/// The pages that are transformed together with `page`: in a volume, all along Z.
Pages pagesWith(int page, const ImageInfo& image, const ImageSettings& settings);

/// {height, width}, after the number of pages if there are several.
gpu::Shape shapeOf(const ImageInfo& image, Pages pages);

/// The radix2 engine takes only powers of two, and a margin can make up the difference.
gpu::Shape grownFor(gpu::Engine engine, gpu::Shape shape);

Preparation preparationFor(const Recipe& recipe, const gpu::Mask& mask, const ImageInfo& image,
                           int page, gpu::Engine engine);

/// One page of a plane, less its mean, with its holes filled.
void readPlane(const Image& image, const Levels& levels, const PlaneMix& mix, int page,
               const Plane& plane, const Progress& progress);
/// Part of one row of that. Holes are only bridged, which serves for a preview.
void readPlaneRow(const Image& image, const Levels& levels, const PlaneMix& mix, int page, int x,
                  int y, std::span<float> row);

/// Fills `values` with one plane, ready to be transformed.
void preparePlane(const Image& image, const Levels& levels, const Preparation& preparation,
                  const PlaneMix& mix, std::span<float> values, Job& job);

/// Room for the spectra and results of every plane, if the memory is free.
gpu::MaskedInverse makePlanes(const ImageInfo& image, const Preparation& preparation,
                              gpu::Engine engine, gpu::Device& device);

/// Says how many samples are not finite, if any are and the file does not declare its holes.
void warnOfMissing(std::size_t missing, const ImageInfo& image, Progress& progress);

} // namespace phasor
