#include "app/measure/image/combine.h"

#include "app/measure/image/rasters.h"

namespace phasor {
namespace {

template <class Real>
gpu::Array<Real> operandOf(const Raster& raster) {
    gpu::Array<Real> array{
        {raster.values.begin(), raster.values.end()},
        {static_cast<std::size_t>(raster.height), static_cast<std::size_t>(raster.width)}};
    arrayOf(array.values) += static_cast<Real>(raster.origin);
    return array;
}

/// Subtracts the mean and returns the sum of the squares that are left.
double centre(Raster& raster) {
    const auto exact = raster.array().cast<double>();
    raster.array() = (exact - exact.mean()).cast<float>();
    raster.origin = 0;
    return exact.square().sum();
}

template <class Real>
Raster combinedAs(const Raster& a, const Raster& b, const CombineOptions& options, Job& job) {
    gpu::Array<Real> kernel = operandOf<Real>(b);
    if (options.normalise && !options.correlate) {
        // Again, so that the last digits of the sum do not scale an offset.
        arrayOf(kernel.values) /=
            static_cast<Real>(arrayOf(kernel.values).template cast<double>().sum());
    }
    const auto operation = options.correlate ? gpu::correlate<Real> : gpu::convolve<Real>;
    const gpu::Array<Real> array = operation(job.device, operandOf<Real>(a), kernel, options.mode);
    Raster result(static_cast<int>(array.shape[1]), static_cast<int>(array.shape[0]));
    if constexpr (std::is_same_v<Real, double>)
        result.origin =
            array.values[result.row(result.height / 2) - result.row(0) + result.width / 2];
    arrayOf(result.values) =
        (arrayOf(array.values) - static_cast<Real>(result.origin)).template cast<float>();
    return result;
}

Raster combinePlanes(Raster a, Raster b, const CombineOptions& options, Job& job) {
    if (options.normalise && options.correlate) {
        const double energy = std::min(centre(a), centre(b));
        b.array() = (b.array().cast<double>() * (energy > 0 ? 1 / energy : 0)).cast<float>();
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

void CombineOptions::visitFields(FieldVisitor& visitor) {
    static constexpr Choice modes[] = {
        {"full", PHASOR_LABEL("Full: wherever the two overlap")},
        {"same", PHASOR_LABEL("Same: the size of this image")},
        {"valid", PHASOR_LABEL("Valid: where one lies inside the other")},
        {"circular", PHASOR_LABEL("Circular: wrapping around the edges")}};
    visitor.visit({"mode", PHASOR_LABEL("Extent"),
                   PHASOR_LABEL("Which positions of the second image the result covers")},
                  mode, modes);
    visitor.visit(
        correlate
            ? Field{"normalise", PHASOR_LABEL("Ignore brightness"),
                    PHASOR_LABEL(
                        "Takes each image's mean off first, and scales an exact match to about 1")}
            : Field{"normalise", PHASOR_LABEL("Keep the brightness"),
                    PHASOR_LABEL("Scales the second image to sum to 1. Switch it off for one that "
                                 "finds edges")},
        normalise);
}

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
            job.warn("some samples were clipped to the image's range");
    }
    return result;
}

} // namespace phasor
