#include "app/pipeline/view/result_picture.h"

#include "app/pipeline/view/picture.h"
#include "gpu/gl/buffer_pass.h"
#include "gpu/parallel.h"

namespace phasor::live {
namespace {

void drawResultOnHost(const float* original, const float* effect, const ResultPlanes& filtered,
                      const ResultLook& look, std::uint32_t* pixels) {
    std::vector<std::vector<float>> reduced;
    for (const ResultPlane& plane : filtered.planes) {
        const float* values = plane.values->host<float>().data() + filtered.first;
        const auto rows = [&](int x, int y, int, float*) {
            return values + y * filtered.stride + x;
        };
        reduced.push_back(reduce(rows, filtered.width, filtered.height, 1, filtered.area));
    }
    const float scale = 1 / (look.white - look.black);
    gpu::parallelForEach(filtered.area.pixels(), 1 << 15, [&](std::size_t i) {
        const float* source = original + 4 * i;
        float change[3] = {};
        for (std::size_t p = 0; p < reduced.size(); ++p) {
            const ResultPlane& plane = filtered.planes[p];
            const float before = plane.reads[0] * source[0] + plane.reads[1] * source[1] +
                                 plane.reads[2] * source[2];
            const float difference = effect[i] * (reduced[p][i] + plane.offset - before);
            for (int channel = 0; channel < 3; ++channel)
                change[channel] += plane.writes[channel] * difference;
        }
        const auto shown = [&](int channel) {
            const float value = look.removed ? -change[channel] : source[channel] + change[channel];
            const float share = (value - look.black) * scale;
            return look.gamma == 1 ? share : std::pow(std::max(share, 0.0F), 1 / look.gamma);
        };
        pixels[i] = packColour(shown(0), shown(1), shown(2), source[3]);
    });
}

} // namespace

void drawResult(gpu::Device& device, gpu::Engine engine, const gpu::Buffer& original,
                const gpu::Buffer& effect, const ResultPlanes& filtered, const ResultLook& look,
                gpu::Buffer& pixels) {
    const Area& area = filtered.area;
    gpu::gl::reserve(device, engine, pixels, area.pixels() * sizeof(std::uint32_t));
    if (!usesOpenGl(engine)) {
        drawResultOnHost(original.host<float>().data(), effect.host<float>().data(), filtered, look,
                         pixels.host<std::uint32_t>().data());
        return;
    }
    gpu::gl::BufferPass kernel(device, engine, "result");
    std::vector<const gpu::Buffer*> buffers;
    double offsets[3] = {};
    for (const ResultPlane& plane : filtered.planes) {
        const std::string element = '[' + std::to_string(buffers.size()) + ']';
        kernel.floats("reads" + element, plane.reads[0], plane.reads[1], plane.reads[2])
            .floats("writes" + element, plane.writes[0], plane.writes[1], plane.writes[2]);
        offsets[buffers.size()] = plane.offset;
        buffers.push_back(plane.values);
    }
    kernel.input("original", original, 4).input("effect", effect).planes("filtered", buffers);
    kernel.floats("offsets", offsets[0], offsets[1], offsets[2])
        .ints("size", filtered.width, filtered.height)
        .ints("address", filtered.first, filtered.stride)
        .ints("area", area.left, area.top, area.width, area.factor)
        .floats("range", look.black, look.white)
        .floats("gamma", look.gamma)
        .ints("showRemoved", look.removed)
        .run(pixels, area.pixels());
}

} // namespace phasor::live
