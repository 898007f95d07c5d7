#include "app/analysis/image/combine.h"

#include "app/analysis/image/kernel.h"
#include "app/analysis/image/rasters.h"

namespace phasor {
namespace {

gpu::Array<float> arrayOf(Raster raster) {
    return {std::move(raster.values),
            {static_cast<std::size_t>(raster.height), static_cast<std::size_t>(raster.width)}};
}

/// Subtracts the mean and returns the sum of the squares that are left.
double centre(Raster& raster) {
    const double mean = meanOf(raster.values);
    double energy = 0;
    for (float& value : raster.values) {
        value = static_cast<float>(value - mean);
        energy += static_cast<double>(value) * value;
    }
    return energy;
}

gpu::Array<float> combinePlanes(Raster a, Raster b, const CombineOptions& options, Job& job) {
    if (options.normalise && options.correlate) {
        const double energy = std::min(centre(a), centre(b));
        for (float& value : b.values)
            value = energy > 0 ? static_cast<float>(value / energy) : 0;
    } else if (options.normalise) {
        scaleToUnitSum(b);
    }
    const auto operation = options.correlate ? gpu::correlate<float> : gpu::convolve<float>;
    return operation(job.device, arrayOf(std::move(a)), arrayOf(std::move(b)), options.mode);
}

} // namespace

Image combineImages(const Image& a, const Image& b, const CombineOptions& options, Job& job) {
    const int channels = a.colourChannels();
    Image result;
    for (int plane = 0; plane < a.pages * channels; ++plane) {
        job.report(static_cast<double>(plane) / (a.pages * channels));
        const int channel = plane % channels;
        const gpu::Array<float> values =
            combinePlanes(channelRaster(a, plane / channels, channel, job),
                          b.colourChannels() == channels ? channelRaster(b, 0, channel, job)
                                                         : lumaRaster(b, 0, job),
                          options, job);
        if (plane == 0) {
            ImageInfo info = a;
            info.width = static_cast<int>(values.shape[1]);
            info.height = static_cast<int>(values.shape[0]);
            info.channels = channels;
            if (options.correlate || !options.normalise) {
                info.type = SampleType::Float32;
                info.iccProfile.clear();
            }
            result = Image(info);
        }
        if (result.writePlane(plane / channels, channel, values.values) > 0)
            job.warn(Text::tr("some samples were clipped to the image's range"));
    }
    return result;
}

} // namespace phasor
