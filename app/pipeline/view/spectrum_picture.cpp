#include "app/pipeline/view/spectrum_picture.h"

#include "app/pipeline/view/picture.h"
#include "gpu/gl/buffer_pass.h"
#include "gpu/masks/mask_program.h"
#include "gpu/parallel.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace phasor::live {
namespace {

struct Lengths {
    long x, y, z;
};

/// Appends the first and last signed bin of each pixel: those centred in it, or else the nearest.
void addBinSpans(double from, double to, int pixels, long length, std::vector<float>& spans) {
    const auto bins = static_cast<double>(length);
    const double lowest = -std::floor(bins / 2);
    const double step = (to - from) * bins / pixels;
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double start = from * bins + pixel * step;
        double first = std::ceil(start);
        double last = std::ceil(from * bins + (pixel + 1) * step) - 1;
        if (last < first)
            first = last = std::round(start + step / 2);
        for (const double bin : {first, last})
            spans.push_back(static_cast<float>(std::clamp(bin, lowest, lowest + bins - 1)));
    }
}

float valueOf(std::complex<float> bin, SpectrumValue value) {
    const float power = bin.real() * bin.real() + bin.imag() * bin.imag();
    switch (value) {
    case SpectrumValue::Magnitude:
        return std::sqrt(power);
    case SpectrumValue::Power:
        return power;
    case SpectrumValue::Phase:
        return power > 0 ? std::arg(bin) : 0;
    case SpectrumValue::Real:
        return bin.real();
    case SpectrumValue::Imaginary:
        break;
    }
    return bin.imag();
}

/// Raises each of `best` to the strongest bin of its column's span in the signed row `y`.
void keepStrongest(const std::complex<float>* spectrum, const Lengths& lengths, long y, long z,
                   float scale, const float* spans, std::span<std::complex<float>> best) {
    const auto row = [&](long sign) {
        const long slice = (sign * z + lengths.z) % lengths.z;
        return spectrum +
               (slice * lengths.y + (sign * y + lengths.y) % lengths.y) * (lengths.x / 2 + 1);
    };
    const auto power = [](std::complex<float> bin) {
        return bin.real() * bin.real() + bin.imag() * bin.imag();
    };
    const std::complex<float>* stored = row(1);
    const std::complex<float>* mirrored = row(-1);
    for (std::size_t pixel = 0; pixel < best.size(); ++pixel) {
        float strongest = power(best[pixel]);
        const auto last = static_cast<long>(spans[2 * pixel + 1]);
        for (auto x = static_cast<long>(spans[2 * pixel]); x <= last; ++x) {
            const std::complex<float> bin = scale * (x < 0 ? std::conj(mirrored[-x]) : stored[x]);
            if (power(bin) > strongest) {
                strongest = power(bin);
                best[pixel] = bin;
            }
        }
    }
}

void colourOnHost(const float* values, const float* gains, std::size_t count,
                  const SpectrumLook& look, std::uint32_t* pixels) {
    const auto low = static_cast<float>(look.scale.curved(look.scale.low));
    const auto perEntry = static_cast<float>(256 / (look.scale.curved(look.scale.high) - low));
    const bool logarithmic = look.scale.curve == ValueScale::Curve::Logarithmic;
    gpu::parallelForEach(count, 1 << 15, [&](std::size_t i) {
        const float curved = logarithmic ? std::log(std::max(values[i], 1e-37F))
                                         : static_cast<float>(look.scale.curved(values[i]));
        const float entry = (curved - low) * perEntry;
        const auto& colour =
            look.colours[entry > 0 ? static_cast<int>(std::min(entry, 255.0F)) : 0];
        const float hidden = look.veil[3] * (1 - gains[i]);
        const auto veiled = [&](int c) { return colour[c] + hidden * (look.veil[c] - colour[c]); };
        pixels[i] = packColour(veiled(0), veiled(1), veiled(2), 1);
    });
}

} // namespace

double ValueScale::curved(double value) const {
    if (curve == Curve::Linear)
        return value;
    if (curve == Curve::Logarithmic)
        return std::log(std::max(value, 1e-37));
    return std::copysign(std::log1p(std::abs(value) / knee), value);
}

void sampleSpectrum(gpu::Device& device, gpu::Engine engine, const gpu::Buffer& spectrum,
                    const gpu::Shape& shape, double scale, const SpectrumView& view,
                    SpectrumValue value, gpu::Buffer& values) {
    const Lengths lengths{static_cast<long>(shape.back()),
                          static_cast<long>(shape[shape.size() - 2]),
                          shape.size() == 3 ? static_cast<long>(shape[0]) : 1};
    const long slice = std::clamp<long>(view.slice, -(lengths.z / 2), (lengths.z - 1) / 2);
    std::vector<float> spans;
    addBinSpans(view.left, view.right, view.width, lengths.x, spans);
    addBinSpans(view.top, view.bottom, view.height, lengths.y, spans);
    gpu::gl::reserve(device, engine, values, view.pixels() * sizeof(float));

    if (usesOpenGl(engine)) {
        const gpu::Buffer spanBuffer = gpu::gl::upload(device, engine, spans);
        gpu::gl::BufferPass(device, engine, "spectrum")
            .input("spectrum", spectrum, 2)
            .input("spans", spanBuffer, 2)
            .ints("lengths", lengths.x, lengths.y, lengths.z)
            .ints("viewWidth", view.width)
            .ints("slice", slice)
            .ints("part", value)
            .floats("scale", scale)
            .run(values, view.pixels());
        return;
    }
    gpu::parallelForEach(view.height, 32, [&](std::size_t row) {
        std::vector<std::complex<float>> best(view.width);
        const float* rows = &spans[2 * (view.width + row)];
        for (auto y = static_cast<long>(rows[0]); y <= static_cast<long>(rows[1]); ++y)
            keepStrongest(spectrum.host<std::complex<float>>().data(), lengths, y, slice,
                          static_cast<float>(scale), spans.data(), best);
        std::ranges::transform(best, &values.host<float>()[row * view.width],
                               [value](std::complex<float> bin) { return valueOf(bin, value); });
    });
}

void sampleMask(gpu::Device& device, gpu::Engine engine, const gpu::Mask& mask,
                const SpectrumView& view, double fz, gpu::Buffer& gains) {
    const auto centres = [](double from, double to, std::size_t count) {
        const double step = (to - from) / static_cast<double>(count);
        return gpu::masks::FrequencyAxis{count, from + step / 2, step};
    };
    const gpu::masks::FrequencyGrid grid{centres(view.left, view.right, view.width),
                                         centres(view.top, view.bottom, view.height),
                                         {.first = fz}};
    const gpu::masks::MaskProgram program = gpu::masks::compileMask(mask);
    const std::size_t columns = grid.x.count;
    if (usesOpenGl(engine)) {
        renderMask(device, engine, program, grid, {columns, grid.y.count, 1, columns}, gains);
        return;
    }
    gpu::gl::reserve(device, engine, gains, view.pixels() * sizeof(float));
    gpu::parallelFor(view.height, 64, [&](std::size_t begin, std::size_t end) {
        evaluateMask(program, grid, {.y = begin, .columns = columns, .rows = end - begin},
                     gains.host<float>().subspan(begin * columns, (end - begin) * columns));
    });
}

void colourSpectrum(gpu::Device& device, gpu::Engine engine, const gpu::Buffer& values,
                    const gpu::Buffer& gains, std::size_t count, const SpectrumLook& look,
                    gpu::Buffer& pixels) {
    gpu::gl::reserve(device, engine, pixels, count * sizeof(std::uint32_t));
    if (!usesOpenGl(engine)) {
        colourOnHost(values.host<float>().data(), gains.host<float>().data(), count, look,
                     pixels.host<std::uint32_t>().data());
        return;
    }
    gpu::Buffer colours(device, engine, sizeof(look.colours));
    colours.write(look.colours);
    const ValueScale& scale = look.scale;
    gpu::gl::BufferPass(device, engine, "colour")
        .input("values", values)
        .input("gains", gains)
        .input("colours", colours, 4)
        .ints("curve", scale.curve)
        .floats("knee", scale.knee)
        .floats("range", scale.curved(scale.low), scale.curved(scale.high))
        .floats("veil", look.veil[0], look.veil[1], look.veil[2], look.veil[3])
        .run(pixels, count);
}

} // namespace phasor::live
