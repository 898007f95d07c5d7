#include "app/pipeline/image/result_painter.h"

#include "app/steps/scope.h"
#include "gpu/gl/buffer_pass.h"

#include <algorithm>

namespace phasor {
namespace {

gpu::Buffer wrapFloats(std::vector<float>& values) {
    return gpu::Buffer::wrap(std::as_writable_bytes(std::span(values)));
}

} // namespace

ResultPainter::ResultPainter(Image image, const PictureLook& look, gpu::Device& device,
                             live::Viewer viewer)
    : m_image(std::move(image)), m_device(device), m_pool(device, viewer), m_look(look),
      m_colours(m_image.iccProfile) {
    m_removedRange = std::exp2(std::round(std::log2((m_look.white - m_look.black) / 8)));
}

void ResultPainter::aim(int page, const Levels& levels, const Area& area, const Recipe& recipe,
                        const Tone& tone) {
    if (std::exchange(m_tone, tone) != tone)
        m_originalPicture.reset();
    m_mixes = planeMixes(m_image, recipe.image.colour);
    const bool moved = page != m_page || area != m_area || levels != m_levels;
    if (moved) {
        m_page = -1;
        m_levels = levels;
        m_area = area;
        m_original.clear();
        m_originalPicture.reset();
        m_originalUploaded = false;
    }
    if (moved || recipe.scope.protections != m_protections) {
        m_effect = effectWithin(recipe.scope.protections, area);
        m_protections = recipe.scope.protections;
        const int aboveBar =
            std::clamp((m_image.height - m_image.barRows) / area.factor - area.top, 0, area.height);
        if (m_image.barRows > 0)
            std::fill(m_effect.begin() + std::ptrdiff_t{aboveBar} * area.width, m_effect.end(), 0);
        m_effectUploaded = false;
    }
    m_page = page;
    if (m_original.empty())
        readOriginal();
}

// A sample that is not finite shows as a hole, unless its neighbours are averaged with it.
void ResultPainter::readOriginal() {
    const int channels = m_image.channels;
    const bool fills = m_levels.missing > 0 && m_area.factor > 1;
    Image withBar = m_image;
    withBar.barRows = 0;
    const auto rows = [&](int x, int y, int count, float* spare) {
        readPixels(withBar, m_page, x, y, count, m_levels.origin, spare);
        for (int i = 0; fills && i < count * channels; ++i)
            if (!isFiniteSample(spare[i]))
                spare[i] = m_levels.means[i % channels];
        return spare;
    };
    const auto shrunk = live::reduce(rows, m_image.width, m_image.height, channels, m_area);
    const int step = m_image.colourChannels() == 1 ? 0 : 1;
    m_original.assign(4 * m_area.pixels(), 0);
    for (std::size_t i = 0; i < m_area.pixels(); ++i) {
        const float* in = &shrunk[i * channels];
        if (!isFiniteSample(in[0] + in[step] + in[2 * step]))
            continue;
        float* out = &m_original[4 * i];
        for (int channel = 0; channel < 3; ++channel)
            out[channel] = in[channel * step];
        out[3] = m_image.hasAlpha()
                     ? static_cast<float>((in[channels - 1] + m_levels.origin) / m_look.opaque)
                     : 1;
    }
}

live::PicturePointer ResultPainter::original() {
    if (!m_originalPicture)
        m_originalPicture = paint(gpu::Engine::Cpu, {}, {}, false);
    return m_originalPicture;
}

live::PicturePointer ResultPainter::paint(ShrunkPlanes& planes, bool removed) {
    if (planes.empty() && !removed)
        return original();
    std::array<gpu::Buffer, 3> wrapped;
    std::vector<const gpu::Buffer*> buffers;
    for (std::size_t index = 0; index < planes.size(); ++index)
        buffers.push_back(&(wrapped[index] = wrapFloats(planes[index])));
    return paint(gpu::Engine::Cpu, buffers,
                 {.width = m_area.width,
                  .height = m_area.height,
                  .stride = static_cast<std::size_t>(m_area.width)},
                 removed);
}

live::PicturePointer ResultPainter::paint(const Image& result, int page, QPoint corner,
                                          bool removed) {
    ShrunkPlanes planes;
    for (const PlaneMix& mix : m_mixes) {
        const auto rows = [&](int x, int y, int count, float* spare) {
            readPlaneRow(result, m_levels, mix, page, x - corner.x(), y - corner.y(),
                         {spare, static_cast<std::size_t>(count)});
            return spare;
        };
        planes.push_back(live::reduce(rows, m_image.width, m_image.height, 1, m_area));
    }
    return paint(planes, removed);
}

live::PicturePointer ResultPainter::paint(const ResidentPlanes& resident, bool removed) {
    const gpu::Engine engine = resident.engine();
    const auto upload = [&](const std::vector<float>& values, gpu::Buffer& buffer, bool& done) {
        if (done)
            return;
        gpu::gl::reserve(m_device, engine, buffer, values.size() * sizeof(float));
        buffer.write(values);
        done = true;
    };
    upload(m_original, m_uploaded.original, m_originalUploaded);
    upload(m_effect, m_uploaded.effect, m_effectUploaded);
    std::vector<const gpu::Buffer*> buffers;
    for (std::size_t index = 0; index < m_mixes.size(); ++index)
        buffers.push_back(&resident.planes().result(index));
    const Preparation& preparation = resident.preparation();
    return paint(engine, buffers,
                 {.width = m_image.width,
                  .height = m_image.height,
                  .first = preparation.pageSize() * preparation.pages.indexOf(m_page),
                  .stride = preparation.stride(),
                  .area = m_area},
                 removed);
}

live::PicturePointer ResultPainter::paint(gpu::Engine engine,
                                          std::span<const gpu::Buffer* const> buffers,
                                          live::ResultPlanes planes, bool removed) {
    const bool onHost = engine == gpu::Engine::Cpu;
    if (onHost)
        planes.area = {0, 0, m_area.width, m_area.height};
    for (std::size_t i = 0; i < buffers.size(); ++i)
        planes.planes.push_back(
            {buffers[i], m_mixes[i].meanOf(m_levels), m_mixes[i].reads, m_mixes[i].writes});
    const gpu::Buffer original = wrapFloats(m_original);
    const gpu::Buffer effect = wrapFloats(m_effect);
    gpu::Buffer& pixels = onHost ? m_hostPixels : m_uploaded.pixels;
    const auto draw = [&](double black, double white) {
        live::drawResult(m_device, engine, onHost ? original : m_uploaded.original,
                         onHost ? effect : m_uploaded.effect, planes,
                         {static_cast<float>(black), static_cast<float>(white), removed,
                          removed ? 1 : static_cast<float>(m_tone.gamma)},
                         pixels);
    };
    if (!removed) {
        const auto [black, white] = m_tone.range.value_or(std::pair(m_look.black, m_look.white));
        draw(black - m_levels.origin, white - m_levels.origin);
        m_colours.apply(pixels, m_area.pixels(),
                        m_image.colourChannels() == 1 ? m_tone.colourMap : QString());
    }
    for (double drawn = 0; removed && drawn != m_removedRange;) {
        drawn = m_removedRange;
        draw(-drawn, drawn);
        m_removedRange = fittingRange(pixels);
    }
    return m_pool.publish(pixels, m_area.width, m_area.height);
}

/// A power of two that shows the removed part in `pixels` with good contrast. The present one is
/// kept over a wide span, so that the picture does not flicker during a drag.
double ResultPainter::fittingRange(const gpu::Buffer& pixels) const {
    std::vector<std::uint32_t> colours(m_area.pixels());
    pixels.read(colours);
    std::size_t clipped = 0;
    std::size_t strong = 0;
    for (const std::uint32_t colour : colours) {
        int swing = 0;
        for (const int shift : {0, 8, 16})
            swing = std::max(swing, std::abs(2 * static_cast<int>(colour >> shift & 255) - 255));
        clipped += swing == 255 ? 1 : 0;
        strong += swing > 96 ? 1 : 0;
    }
    const double span = m_look.white - m_look.black;
    const std::size_t few = colours.size() / 100;
    if (clipped > few && m_removedRange < span)
        return m_removedRange * 2;
    return strong <= few && m_removedRange > span / (m_look.isStretched ? 4096 : 256)
               ? m_removedRange / 2
               : m_removedRange;
}

} // namespace phasor
