#include "app/measure/image/spectrum_figure.h"

#include "app/data/numbers.h"
#include "app/measure/image/photo.h"
#include "app/measure/image/profiles.h"
#include "app/measure/image/rasters.h"
#include "app/report/colour_map.h"
#include "gpu/device.h"

namespace phasor {
namespace {

/// The frequency at the near edge of a centred spectrum's column or row.
double binEdge(int index, int count, double pixelSize) {
    const int origin = count / 2;
    return (index - origin - 0.5) / (count * pixelSize);
}

SettingsRecord settingsOf(const Image& image, const SpectrumOptions& options) {
    SettingsRecord settings{{"size", QString("%1 x %2").arg(image.width).arg(image.height)},
                            {"window", options.window.name()},
                            {"detrend", detrends[static_cast<int>(options.detrend)].key},
                            {"part", spectrumParts[static_cast<int>(options.part)].key},
                            {"scale", "divided by the window's sum"}};
    if (image.pages > 1)
        settings.emplace_back("page", QString::number(options.page + 1));
    return settings;
}

NumberArray centredArray(const ImageSpectrum& spectrum, SpectrumPart part) {
    const std::vector shape{static_cast<std::size_t>(spectrum.height),
                            static_cast<std::size_t>(spectrum.width)};
    if (part != SpectrumPart::Complex)
        return {
            shape, false,
            centredValues(spectrum, part == SpectrumPart::Phase ? phaseOf : magnitudeOf).values};
    std::vector<float> values;
    values.reserve(2 * shape[0] * shape[1]);
    for (int y = 0; y < spectrum.height; ++y)
        for (int x = 0; x < spectrum.width; ++x) {
            const std::complex<float> bin =
                spectrum.at(x - spectrum.width / 2, y - spectrum.height / 2);
            values.insert(values.end(), {bin.real(), bin.imag()});
        }
    return {shape, true, std::move(values)};
}

Table radialTable(const ImageSpectrum& spectrum, SpectrumPart part,
                  const std::optional<PixelSize>& pixel) {
    if (part != SpectrumPart::Magnitude)
        throw UsageError("a radial profile holds magnitudes only. Write the phase or complex "
                         "values to .npy or .tif");
    Table table = profileTable(radialProfile(spectrum), "frequency (cycles/px)");
    // A ring is one physical frequency only where pixels are square.
    if (pixel && std::abs(pixel->y / pixel->x - 1) < 1e-3)
        table.columns.push_back({nameWithUnit("frequency", "cycles/" + pixel->unit),
                                 [perPixel = table.columns[0].value, size = pixel->x](
                                     std::size_t row) { return perPixel(row) / size; }});
    return table;
}

} // namespace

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

Figure spectrumFigure(FigurePicture picture, const ImageInfo& image,
                      const SpectrumOptions& options) {
    const PixelSize pixel = image.pixelSize.value_or(PixelSize{.unit = "px"});
    picture.xFirst = binEdge(0, image.width, pixel.x);
    picture.xLast = binEdge(image.width, image.width, pixel.x);
    picture.yFirst = binEdge(0, image.height, pixel.y);
    picture.yLast = binEdge(image.height, image.height, pixel.y);

    const QString unit = Text::tr("cycles/%1", pixel.unit);
    Figure figure;
    figure.title = Text::tr("Spectrum");
    figure.subtitle =
        Text::tr("%1 × %2 px, window %3, detrend %4", image.width, image.height,
                 options.window.name(), detrends[static_cast<int>(options.detrend)].key);
    figure.x = {.label = Text::tr("Frequency across"), .unit = unit};
    figure.y = {.label = Text::tr("Frequency down"), .unit = unit, .reversed = true};
    figure.picture = std::move(picture);
    figure.equalAspect = true;
    figure.size = {760, 680};
    return figure;
}

PixelSize binSizeOf(const ImageInfo& image) {
    const PixelSize pixel = image.pixelSize.value_or(PixelSize{.unit = "px"});
    return {1 / (pixel.x * image.width), 1 / (pixel.y * image.height), 0, "1/" + pixel.unit};
}

std::vector<FigureMarker> spotsOf(std::span<const ImagePeak> peaks, const ImageInfo& image) {
    const PixelSize pixel = image.pixelSize.value_or(PixelSize());
    const FigurePhoto ruler = photoFrame(image, {1, 1});
    std::vector<FigureMarker> spots;
    for (const ImagePeak& peak : peaks)
        spots.push_back({peak.fx / pixel.x, peak.fy / pixel.y,
                         roundedNumber(1 / std::hypot(peak.fx / ruler.extent.width(),
                                                      peak.fy / ruler.extent.height()),
                                       3) +
                             ' ' + ruler.unit});
    return spots;
}

Figure fullSpectrumFigure(FigurePicture picture, const Image& image, const SpectrumOptions& options,
                          Job& job) {
    constexpr std::size_t mostSpots = 6;
    Figure figure = spectrumFigure(std::move(picture), image, options);
    std::vector<ImagePeak> peaks = findPeaks(image, {.page = options.page}, job);
    peaks.resize(std::min(peaks.size(), mostSpots));
    figure.peaks = spotsOf(peaks, image);
    figure.photos = {photoOf(image, options.page, job)};
    return figure;
}

QImage spectrumPicture(const ImageSpectrum& spectrum, SpectrumPart part) {
    const FigurePicture picture = colouredValues(spectrum, part);
    return colourMap(picture.colourMap)
        .paint(picture.values, picture.width, picture.scale.minimum.value_or(0),
               picture.scale.maximum.value_or(1));
}

Report imageSpectrumReport(const Subject& subject, const SpectrumOptions& options, Job& job) {
    const auto& image = std::get<Image>(*subject.data);
    SettingsRecord settings = settingsOf(image, options);
    settings.insert(settings.end(), subject.origin.begin(), subject.origin.end());
    const auto spectrum =
        std::make_shared<const ImageSpectrum>(measureSpectrum(image, options, job));
    return {.table = [=] { return radialTable(*spectrum, options.part, image.pixelSize); },
            .figure =
                [=] {
                    gpu::Device cpu(
                        {.engine = gpu::Engine::Cpu, .context = gpu::ContextSource::Egl});
                    Job own(cpu);
                    return fullSpectrumFigure(colouredValues(*spectrum, options.part), image,
                                              options, own);
                },
            .array = [=] { return centredArray(*spectrum, options.part); },
            .picture = [=] { return spectrumPicture(*spectrum, options.part); },
            .settings = settings,
            .binSize = binSizeOf(image)};
}

} // namespace phasor
