#include "app/pipeline/image/live_spectrum.h"

#include "app/data/limits.h"
#include "app/pipeline/image/spectrum_probe.h"
#include "app/report/colour_map.h"
#include "app/steps/mask/image/image_mask.h"
#include "gpu/plan.h"

#include <numbers>

namespace phasor {
namespace {

using live::SpectrumValue;
using live::ValueScale;

constexpr std::size_t quickSpectrum = 3'000'000; ///< pixels

ValueScale scaleFor(SpectrumValue value, std::pair<double, double> decibels) {
    const double low = std::pow(10, decibels.first / 20);
    const double high = std::pow(10, decibels.second / 20);
    switch (value) {
    case SpectrumValue::Magnitude:
        return {ValueScale::Curve::Logarithmic, low, high};
    case SpectrumValue::Power:
        return {ValueScale::Curve::Logarithmic, low * low, high * high};
    case SpectrumValue::Phase:
        return {ValueScale::Curve::Linear, -std::numbers::pi, std::numbers::pi};
    default:
        return {ValueScale::Curve::SignedLogarithmic, -high, high, low};
    }
}

live::SpectrumLook lookOf(const SpectrumFrame& frame) {
    live::SpectrumLook look{.scale = frame.scale, .veil = maskVeil};
    const auto& colours = colourMap(frame.style.shownColourMap()).colours;
    std::ranges::transform(colours, look.colours.begin(), [](QRgb colour) {
        const auto share = [](int byte) { return static_cast<float>(byte) / 255; };
        return std::array{share(qRed(colour)), share(qGreen(colour)), share(qBlue(colour)), 1.0F};
    });
    return look;
}

/// With a mean of 1. A window would leave nothing of a very short axis.
Eigen::ArrayXf displayTaper(const Window& window, int length) {
    const std::vector<double> samples =
        length < 4 ? std::vector<double>(length, 1) : window.samples(length);
    return (arrayOf(samples) / arrayOf(samples).mean()).cast<float>();
}

/// Colour is shown as its luma, unless one channel alone is filtered.
ImageSettings::Colour shownColour(ImageSettings::Colour filtered) {
    return filtered == ImageSettings::Colour::All ? ImageSettings::Colour::Luminance : filtered;
}

} // namespace

QString SpectrumStyle::shownColourMap() const {
    if (!colourMap.isEmpty())
        return colourMap;
    return value == SpectrumValue::Phase  ? "phase"
           : value > SpectrumValue::Phase ? "balance"
                                          : "ember";
}

LiveSpectrum::Subject LiveSpectrum::subjectOf(const LiveRequest& request,
                                              const gpu::Device& device) const {
    return {pagesWith(request.page, m_image, request.recipe.image),
            shownColour(request.recipe.image.colour), request.style.window, device.engine()};
}

bool LiveSpectrum::isReady(const LiveRequest& request, const gpu::Device& device) const {
    return m_subject == subjectOf(request, device);
}

bool LiveSpectrum::isQuick(const LiveRequest& request) const {
    return m_image.pixelsPerPage() * pagesWith(request.page, m_image, request.recipe.image).count <=
           quickSpectrum;
}

gpu::Buffer LiveSpectrum::windowedPlane(const Subject& subject, const Levels& levels, Job& job) {
    const Preparation layout{.pages = subject.pages, .shape = m_shape};
    gpu::Buffer buffer(job.device, gpu::Engine::Cpu, gpu::elementCount(m_shape) * sizeof(float));
    const std::span<float> values = buffer.host<float>();
    if (m_shape != shapeOf(m_image, subject.pages))
        std::ranges::fill(values, 0.0F);
    const PlaneMix mix = planeMixes(m_image, subject.colour).front();
    const auto across = displayTaper(subject.window, m_image.width);
    const auto down = displayTaper(subject.window, m_image.height);
    const auto deep = displayTaper(subject.window, subject.pages.count);
    for (int index = 0; index < subject.pages.count; ++index) {
        const Plane plane = layout.pageOf(values.data(), m_image, subject.pages[index]);
        readPlane(m_image, levels, mix, subject.pages[index], plane, job);
        parallelForEach(m_image.height, 1 + (1 << 18) / across.size(), [&](int y) {
            plane.array().row(y) *= down[y] * deep[index] * across.transpose();
        });
    }
    return buffer;
}

void LiveSpectrum::transform(const Subject& subject, const Levels& levels, gpu::Engine engine,
                             Job& job) {
    m_subject.reset();
    m_drawn.reset();
    m_onGpu = gpu::Buffer();
    const gpu::Shape shape = shapeOf(m_image, subject.pages);
    m_shape = grownFor(engine, shape);
    m_scale = 1 / static_cast<double>(gpu::elementCount(shape));
    checkFreeMemory(2.0 * sizeof(float) * static_cast<double>(gpu::elementCount(m_shape)));

    gpu::Plan plan(job.device, {m_shape, gpu::Type::R2C}, engine);
    gpu::Buffer half = plan.makeOutput();
    plan.execute(windowedPlane(subject, levels, job), half);
    // The mean was kept out, as under a window it would bury the lowest frequencies.
    const double mean = levels.origin + planeMixes(m_image, subject.colour).front().meanOf(levels);
    half.write(std::array{static_cast<float>(mean / m_scale), 0.0F});
    if (!half.onHost()) {
        m_onGpu = std::exchange(half, gpu::Buffer(job.device, gpu::Engine::Cpu, half.bytes()));
        m_onGpu.read(half.host());
    }
    m_probe = std::make_shared<SpectrumProbe>(std::move(half), m_shape, m_scale, subject.window,
                                              m_image.rectangle().size());
    m_engine = engine;
    m_subject = subject;
}

SpectrumFrame LiveSpectrum::draw(const LiveRequest& request, const Levels& levels, Job& job) {
    gpu::Device& device = job.device;
    const Subject subject = subjectOf(request, device);
    const live::SpectrumView& view = request.view;
    const gpu::Mask mask = maskOf(request.recipe, Sampling::of(m_image));
    m_choice.run(device, shapeOf(m_image, subject.pages), [&](gpu::Engine engine) {
        if (m_subject != subject || m_engine != engine)
            transform(subject, levels, engine, job);
        const std::optional<SpectrumFrame> last = std::exchange(m_drawn, std::nullopt);
        const bool inPlace = last && last->view == view;
        if (inPlace && last->style == request.style && last->mask == mask) {
            m_drawn = last;
            return;
        }
        SpectrumFrame frame{view, request.style};
        frame.decibels = request.style.decibels.value_or(m_probe->decibelRange());
        frame.scale = scaleFor(request.style.value, frame.decibels);
        frame.probe = m_probe;
        frame.mask = mask;
        const double depth = m_shape.size() == 3 ? static_cast<double>(m_shape[0]) : 1;
        frame.sliceFrequency = view.slice / (depth * spacingOf(m_image).slices);
        if (!inPlace || last->style.value != request.style.value)
            sampleSpectrum(device, engine, gpu::usesOpenGl(engine) ? m_onGpu : m_probe->half(),
                           m_shape, m_scale, view, request.style.value, m_values);
        if (!inPlace || last->mask != mask)
            sampleMask(device, engine, mask, view, frame.sliceFrequency, m_gains);
        colourSpectrum(device, engine, m_values, m_gains, view.pixels(), lookOf(frame), m_pixels);
        frame.picture = m_pool.publish(m_pixels, view.width, view.height);

        m_drawn = std::move(frame);
    });
    return m_drawn.value();
}

} // namespace phasor
