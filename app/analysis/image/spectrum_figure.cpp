#include "app/analysis/image/spectrum_figure.h"

#include "app/analysis/image/rasters.h"
#include "app/data/quantile.h"
#include "app/io/colour_map.h"

namespace phasor {
namespace {

/// From the noise floor to the highest peak, but never down into rounding errors.
FigureAxis levelScale(const std::vector<float>& levels) {
    constexpr float narrowest = 20;
    constexpr float widest = 100;
    std::vector<float> sample;
    for (std::size_t i = 0; i < levels.size(); i += levels.size() / 50'000 | 1)
        sample.push_back(levels[i]);
    const float top = *std::ranges::max_element(levels);
    const float bottom = std::clamp(quantileOf(sample, 0.05), top - widest, top - narrowest);
    return {.label = Text::tr("Level"), .unit = "dB", .minimum = bottom, .maximum = top};
}

FigurePicture colouredValues(const ImageSpectrum& spectrum, SpectrumPart part) {
    FigurePicture picture{.width = spectrum.width, .height = spectrum.height};
    if (part == SpectrumPart::Phase) {
        picture.values = centredValues(spectrum, phaseOf).values;
        picture.colourMap = "phase";
        picture.scale = {.label = Text::tr("Phase"),
                         .unit = "rad",
                         .minimum = -std::numbers::pi,
                         .maximum = std::numbers::pi};
        picture.keepPeaks = false;
    } else {
        picture.values = centredValues(spectrum, decibelsOf).values;
        picture.scale = levelScale(picture.values);
    }
    return picture;
}

/// The frequency at the near edge of a centred spectrum's column or row.
double binEdge(int index, int count, double pixelSize) {
    const int origin = count / 2;
    return (index - origin - 0.5) / (count * pixelSize);
}

QImage paintValues(const FigurePicture& values) {
    const ColourMap& map = colourMap(values.colourMap);
    const double bottom = values.scale.minimum.value_or(0);
    const double range = values.scale.maximum.value_or(1) - bottom;
    QImage picture(values.width, values.height, QImage::Format_RGB32);
    if (picture.isNull())
        throw std::bad_alloc();
    const float* value = values.values.data();
    for (int y = 0; y < values.height; ++y) {
        auto* row = reinterpret_cast<QRgb*>(picture.scanLine(y));
        for (int x = 0; x < values.width; ++x)
            row[x] = map.at((*value++ - bottom) / range);
    }
    return picture;
}

} // namespace

Figure spectrumFigure(const Image& image, const SpectrumOptions& options, Job& job) {
    const PixelSize pixel = image.pixelSize.value_or(PixelSize{.unit = "px"});
    FigurePicture picture = colouredValues(measureSpectrum(image, options, job), options.part);
    picture.xFirst = binEdge(0, image.width, pixel.x);
    picture.xLast = binEdge(image.width, image.width, pixel.x);
    picture.yFirst = binEdge(0, image.height, pixel.y);
    picture.yLast = binEdge(image.height, image.height, pixel.y);

    const QString unit = Text::tr("cycles/%1").arg(pixel.unit);
    Figure figure;
    figure.title = Text::tr("Spectrum");
    figure.subtitle =
        Text::tr("%1 × %2 px, window %3, detrend %4")
            .arg(image.width)
            .arg(image.height)
            .arg(options.window.name(), detrendNames[static_cast<int>(options.detrend)]);
    figure.x = {.label = Text::tr("Frequency across"), .unit = unit};
    figure.y = {.label = Text::tr("Frequency down"), .unit = unit, .reversed = true};
    figure.picture = std::move(picture);
    figure.equalAspect = true;
    figure.size = {760, 680};
    return figure;
}

QImage spectrumPicture(const ImageSpectrum& spectrum, SpectrumPart part) {
    return paintValues(colouredValues(spectrum, part));
}

QImage spectrumThumbnail(const ImageSpectrum& spectrum, int side) {
    const Raster magnitudes = centredValues(spectrum, magnitudeOf);
    Raster small(std::min(spectrum.width, side), std::min(spectrum.height, side));
    for (int y = 0; y < spectrum.height; ++y) {
        float* row = small.row(static_cast<int>(std::int64_t{y} * small.height / spectrum.height));
        for (int x = 0; x < spectrum.width; ++x) {
            float& highest = row[std::int64_t{x} * small.width / spectrum.width];
            highest = std::max(highest, magnitudes.row(y)[x]);
        }
    }
    FigurePicture picture{.width = small.width, .height = small.height};
    std::ranges::transform(small.values, std::back_inserter(picture.values), decibelsOf);
    picture.scale = levelScale(picture.values);
    return paintValues(picture);
}

} // namespace phasor
