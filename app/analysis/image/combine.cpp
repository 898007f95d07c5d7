#include "app/analysis/image/combine.h"

#include "app/analysis/image/kernel.h"
#include "app/analysis/image/rasters.h"
#include "gpu/device.h"

#include <numeric>

namespace phasor {
namespace {

template <class Real>
gpu::Array<Real> arrayOf(const Raster& raster) {
    gpu::Array<Real> array{
        {raster.values.begin(), raster.values.end()},
        {static_cast<std::size_t>(raster.height), static_cast<std::size_t>(raster.width)}};
    for (Real& value : array.values)
        value += static_cast<Real>(raster.origin);
    return array;
}

/// Subtracts the mean and returns the sum of the squares that are left.
double centre(Raster& raster) {
    const double mean = meanOf(raster.values);
    double energy = 0;
    for (float& value : raster.values) {
        value = static_cast<float>(value - mean);
        energy += static_cast<double>(value) * value;
    }
    raster.origin = 0;
    return energy;
}

template <class Real>
Raster combinedAs(const Raster& a, const Raster& b, const CombineOptions& options, Job& job) {
    gpu::Array<Real> kernel = arrayOf<Real>(b);
    if (options.normalise && !options.correlate) {
        // Again, so that the last digits of the sum do not scale an offset.
        const double sum = std::accumulate(kernel.values.begin(), kernel.values.end(), 0.0);
        for (Real& weight : kernel.values)
            weight /= static_cast<Real>(sum);
    }
    const auto operation = options.correlate ? gpu::correlate<Real> : gpu::convolve<Real>;
    const gpu::Array<Real> array = operation(job.device, arrayOf<Real>(a), kernel, options.mode);
    Raster result(static_cast<int>(array.shape[1]), static_cast<int>(array.shape[0]));
    if constexpr (std::is_same_v<Real, double>)
        result.origin =
            array.values[result.row(result.height / 2) - result.row(0) + result.width / 2];
    std::ranges::transform(array.values, result.values.begin(),
                           [&](Real value) { return static_cast<float>(value - result.origin); });
    return result;
}

Raster combinePlanes(Raster a, Raster b, const CombineOptions& options, Job& job) {
    if (options.normalise && options.correlate) {
        const double energy = std::min(centre(a), centre(b));
        for (float& value : b.values)
            value = energy > 0 ? static_cast<float>(value / energy) : 0;
    } else if (options.normalise) {
        scaleToUnitSum(b);
    }
    // The fragment engines have no double precision.
    const gpu::Engine engine = job.device.engine();
    const bool precise =
        a.origin != 0 && engine != gpu::Engine::Fragment && engine != gpu::Engine::Radix2;
    return (precise ? combinedAs<double> : combinedAs<float>)(a, b, options, job);
}

} // namespace

Image combineImages(const Image& a, const Image& b, const CombineOptions& options, Job& job) {
    const int channels = a.colourChannels();
    Image result;
    for (int plane = 0; plane < a.pages * channels; ++plane) {
        job.report(static_cast<double>(plane) / (a.pages * channels));
        const int channel = plane % channels;
        const Raster values =
            combinePlanes(channelRaster(a, plane / channels, channel, job),
                          b.colourChannels() == channels ? channelRaster(b, 0, channel, job)
                                                         : lumaRaster(b, 0, job),
                          options, job);
        if (plane == 0) {
            ImageInfo info = a;
            info.width = values.width;
            info.height = values.height;
            info.channels = channels;
            if (options.correlate || !options.normalise) {
                info.type = values.origin != 0 ? SampleType::Float64 : SampleType::Float32;
                info.iccProfile.clear();
            }
            result = Image(info);
        }
        if (result.writePlane(plane / channels, channel, values.values, values.origin) > 0)
            job.warn(Text::tr("some samples were clipped to the image's range"));
    }
    return result;
}

} // namespace phasor
