#include "app/pipeline/image/spectrum_print.h"

#include "app/pipeline/image/spectrum_probe.h"

#include <numbers>

namespace phasor {

FigureAxis colourBarOf(const SpectrumFrame& frame) {
    using live::SpectrumValue;
    const auto [low, high] = frame.decibels;
    switch (frame.style.value) {
    case SpectrumValue::Magnitude:
        return {Text::tr("Magnitude"), "dB", false, low, high};
    case SpectrumValue::Power:
        return {Text::tr("Power"), "log₁₀", false, low / 10, high / 10};
    case SpectrumValue::Phase:
        return {Text::tr("Phase"), "rad", false, -std::numbers::pi, std::numbers::pi};
    default:
        const double top = frame.scale.curved(frame.scale.high) * 20 / std::numbers::ln10;
        return {frame.style.value == SpectrumValue::Real ? Text::tr("Real") : Text::tr("Imaginary"),
                Text::tr("± dB over %1 dB", low), false, -top, top};
    }
}

FigurePicture printOf(const SpectrumFrame& frame, QSize bins, Job& job) {
    const double left = live::centredStart(bins.width());
    const double top = live::centredStart(bins.height());
    const live::SpectrumView whole{left,         top,           left + 1,        top + 1,
                                   bins.width(), bins.height(), frame.view.slice};
    FigurePicture picture{.width = whole.width,
                          .height = whole.height,
                          .colourMap = frame.style.shownColourMap(),
                          .scale = colourBarOf(frame),
                          .keepPeaks = frame.style.value != live::SpectrumValue::Phase,
                          .isSigned = frame.style.value > live::SpectrumValue::Phase};
    gpu::Buffer sampled;
    const auto taken = [&] {
        const std::span<const float> values = sampled.host<float>().first(whole.pixels());
        return std::vector(values.begin(), values.end());
    };
    sampleSpectrum(job.device, gpu::Engine::Cpu, frame.probe->half(), frame.probe->shape(),
                   frame.probe->scale(), whole, frame.style.value, sampled);
    picture.values = taken();
    const live::ValueScale& scale = frame.scale;
    const double low = scale.curved(scale.low);
    const double span = scale.curved(scale.high) - low;
    for (float& value : picture.values)
        value = static_cast<float>(std::lerp(picture.scale.minimum.value_or(0),
                                             picture.scale.maximum.value_or(1),
                                             (scale.curved(value) - low) / span));
    sampleMask(job.device, gpu::Engine::Cpu, frame.mask, whole, frame.sliceFrequency, sampled);
    if (std::vector<float> gains = taken(); std::ranges::min(gains) < 1)
        picture.gains = std::move(gains);
    return picture;
}

} // namespace phasor
