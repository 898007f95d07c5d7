
#include "gpu/gl/buffer_pass.h"
#include "gpu/masks/mask_program.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace phasor::gpu {
namespace {

constexpr std::size_t surroundSamples = 128;

std::vector<Notch> notchesToSurround(const Mask& mask) {
    std::vector<Notch> found;
    for (const MaskLayer& layer : mask)
        if (const auto* notches = std::get_if<std::vector<Notch>>(&layer.shape))
            std::copy_if(notches->begin(), notches->end(), std::back_inserter(found),
                         [](const Notch& notch) { return notch.toSurround; });
    return found;
}

/// The root mean square over the planes.
float magnitudeAt(std::span<const Buffer* const> spectra, std::size_t index) {
    float sum = 0;
    for (const Buffer* spectrum : spectra) {
        const float* bin = spectrum->host<float>().data() + 2 * index;
        sum += bin[0] * bin[0] + bin[1] * bin[1];
    }
    return std::sqrt(sum / static_cast<float>(spectra.size()));
}

/// Appends the columns and rows of bins on a spiral from two to three radii around the notch.
void addSurroundBins(const Notch& notch, const masks::FrequencyGrid& grid, long width,
                     std::vector<float>& bins) {
    const double goldenAngle = std::numbers::pi * (3 - std::sqrt(5.0));
    const double radius = std::min(0.25, std::max({notch.radius, grid.x.step, grid.y.step}));
    const auto height = static_cast<long>(grid.y.count);
    const auto wrapped = [](long index, long count) { return (index % count + count) % count; };
    for (std::size_t i = 0; i < surroundSamples; ++i) {
        const auto turn = static_cast<double>(i);
        const double distance = radius * (2 + turn / surroundSamples);
        const double fx = std::remainder(notch.fx + distance * std::cos(turn * goldenAngle), 1);
        const double fy = std::remainder(notch.fy + distance * std::sin(turn * goldenAngle), 1);
        const long x = wrapped(std::lround(fx / grid.x.step), width);
        const long y = std::lround(fy / grid.y.step);
        const bool stored = x <= width / 2;
        bins.push_back(static_cast<float>(stored ? x : width - x));
        bins.push_back(static_cast<float>(wrapped(stored ? y : -y, height)));
    }
}

std::vector<float> magnitudesAt(Device* device, const MaskedInverse& planes,
                                std::span<const Buffer* const> spectra,
                                const std::vector<float>& bins) {
    std::vector<float> magnitudes(bins.size() / 2);
    const BinLayout& layout = planes.layout();
    if (!usesOpenGl(planes.engine())) {
        for (std::size_t i = 0; i < magnitudes.size(); ++i)
            magnitudes[i] =
                magnitudeAt(spectra, layout.index(static_cast<std::size_t>(bins[2 * i]),
                                                  static_cast<std::size_t>(bins[2 * i + 1])));
        return magnitudes;
    }
    const Buffer wanted = gl::upload(*device, planes.engine(), bins);
    Buffer gathered(*device, planes.engine(), magnitudes.size() * sizeof(float));
    gl::BufferPass(*device, planes.engine(), "gather")
        .input("bins", wanted, 2)
        .planes("spectrum", spectra, 2)
        .ints("counts", layout.columns, layout.rows, layout.slices, layout.panel)
        .run(gathered, magnitudes.size());
    gathered.read(magnitudes);
    return magnitudes;
}

/// The median magnitude around each notch that asks for it. Only OpenGL needs `device`.
std::vector<float> surroundLevels(Device* device, const Mask& mask, const MaskedInverse& planes,
                                  std::span<const Buffer* const> spectra,
                                  const masks::FrequencyGrid& grid) {
    std::vector<float> bins;
    for (const Notch& notch : notchesToSurround(mask))
        addSurroundBins(notch, grid, static_cast<long>(planes.shape().back()), bins);
    if (bins.empty())
        return {};
    std::vector<float> magnitudes = magnitudesAt(device, planes, spectra, bins);
    std::vector<float> levels;
    for (auto first = magnitudes.begin(); first != magnitudes.end(); first += surroundSamples) {
        const auto middle = first + surroundSamples / 2;
        std::nth_element(first, middle, first + surroundSamples);
        levels.push_back(*middle);
    }
    return levels;
}

std::vector<const Buffer*> spectraRead(const Mask& mask, const MaskedInverse& planes) {
    std::vector<const Buffer*> spectra;
    if (readsSpectrum(mask))
        for (std::size_t plane = 0; plane < std::min<std::size_t>(planes.planes(), 3); ++plane)
            spectra.push_back(&planes.spectrum(plane));
    return spectra;
}

} // namespace

bool readsSpectrum(const Mask& mask) {
    return !notchesToSurround(mask).empty();
}

GainFunction gainFunction(const Mask& mask, const Shape& shape, const Spacing& spacing) {
    return [program = masks::compileMask(mask),
            grid = masks::FrequencyGrid::ofHalfSpectrum(shape, spacing)](const BinBlock& block,
                                                                         std::span<float> gains) {
        masks::evaluateMask(program, grid, block, gains);
    };
}

GainFunction gainFunction(const Mask& mask, const MaskedInverse& planes, const Spacing& spacing) {
    if (usesOpenGl(planes.engine()))
        throw InvalidArgument("gains on the host need spectra on the cpu engine");
    const auto grid = masks::FrequencyGrid::ofHalfSpectrum(planes.shape(), spacing);
    const auto spectra = spectraRead(mask, planes);
    const masks::MagnitudeFunction magnitude =
        [spectra, layout = planes.layout()](std::size_t x, std::size_t y, std::size_t z) {
            return magnitudeAt(spectra, layout.index(x, y, z));
        };
    return
        [program = masks::compileMask(mask, surroundLevels(nullptr, mask, planes, spectra, grid)),
         grid, magnitude](const BinBlock& block, std::span<float> gains) {
            masks::evaluateMask(program, grid, block, gains, magnitude);
        };
}

void applyMask(Device& device, const Mask& mask, MaskedInverse& planes, Buffer& gain,
               const Spacing& spacing) {
    if (!usesOpenGl(planes.engine())) {
        planes.apply(gainFunction(mask, planes, spacing));
        return;
    }
    const auto grid = masks::FrequencyGrid::ofHalfSpectrum(planes.shape(), spacing);
    const auto spectra = spectraRead(mask, planes);
    const auto program =
        masks::compileMask(mask, surroundLevels(&device, mask, planes, spectra, grid));
    masks::renderMask(device, planes.engine(), program, grid, planes.layout(), gain, spectra);
    planes.apply(gain);
}

} // namespace phasor::gpu
