#include "app/measure/image/density.h"

#include "app/measure/image/rasters.h"
#include "app/measure/image/spectrum.h"
#include "app/measure/image/spectrum_figure.h"
#include "gpu/fft.h"

namespace phasor {
namespace {

struct DensityCurve {
    std::vector<double> frequency;
    std::vector<double> density;
};

/// How many bins of noise one bin takes in under the window.
double bandwidthOf(const Window& window, int length) {
    return length * arrayOf(window.unitSumSamples(length)).square().sum();
}

/// The mean over rings, which are round in the specimen, up to the largest that fits.
DensityCurve ringsOf(const ImageSpectrum& spectrum, const PixelSize& pixel, double scale) {
    const double step = 1 / std::min(spectrum.width * pixel.x, spectrum.height * pixel.y);
    const auto count = static_cast<std::size_t>(0.5 / std::max(pixel.x, pixel.y) / step + 1e-6) + 1;
    std::vector<double> sums(count);
    std::vector<double> bins(count);
    for (int y = 0; y < spectrum.height; ++y)
        for (int x = 0; x < spectrum.halfWidth(); ++x) {
            const auto ring = static_cast<std::size_t>(
                std::lround(std::hypot(x / (spectrum.width * pixel.x),
                                       spectrum.rowBin(y) / (spectrum.height * pixel.y)) /
                            step));
            const int copies = x == 0 || 2 * x == spectrum.width ? 1 : 2;
            if (ring < count) {
                sums[ring] += copies * std::norm(std::complex<double>(spectrum.stored(x, y)));
                bins[ring] += copies;
            }
        }
    DensityCurve curve;
    for (std::size_t ring = 0; ring < count; ++ring) {
        curve.frequency.push_back(static_cast<double>(ring) * step);
        curve.density.push_back(scale * sums[ring] / bins[ring]);
    }
    return curve;
}

/// The mean of the rows' one-sided periodograms. Each row has its own trend taken out.
DensityCurve rowsOf(Raster picture, double spacing, const SpectrumOptions& options, Job& job) {
    const int length = picture.width;
    const Eigen::ArrayXf taper = arrayOf(options.window.unitSumSamples(length)).cast<float>();
    const Eigen::ArrayXf ramp = Eigen::ArrayXf::LinSpaced(length, -1, 1);
    for (int y = 0; y < picture.height; ++y) {
        auto row = Eigen::ArrayXf::Map(picture.row(y), length);
        row -= static_cast<float>(options.detrend == Detrend::None ? -picture.origin
                                                                   : row.cast<double>().mean());
        if (options.detrend == Detrend::Linear)
            row -= ramp * (row * ramp).sum() / ramp.square().sum();
        row *= taper;
    }
    const auto spectra = gpu::rfft(job.device, std::span<const float>(picture.values),
                                   {static_cast<std::size_t>(length)});
    const int bins = length / 2 + 1;
    const Eigen::ArrayXd power = arrayOf(spectra)
                                     .reshaped(bins, picture.height)
                                     .cast<std::complex<double>>()
                                     .abs2()
                                     .rowwise()
                                     .mean();
    DensityCurve curve;
    const double scale = length * spacing / bandwidthOf(options.window, length);
    for (int bin = 0; bin < bins; ++bin) {
        curve.frequency.push_back(bin / (length * spacing));
        curve.density.push_back((bin == 0 || 2 * bin == length ? 1 : 2) * scale * power[bin]);
    }
    return curve;
}

} // namespace

Report imageDensityReport(const Subject& subject, const SpectrumOptions& options, Job& job) {
    const auto& image = std::get<Image>(*subject.data);
    const PixelSize pixel = image.pixelSize.value_or(PixelSize{.unit = "px"});
    const Raster luma = lumaRaster(image, options.page, job);
    const bool isRadial = options.profile == SpectrumProfileKind::Radial;
    const double scale = image.width * pixel.x / bandwidthOf(options.window, image.width) *
                         image.height * pixel.y / bandwidthOf(options.window, image.height);
    const auto spectrum = std::make_shared<const ImageSpectrum>(
        measureSpectrum(luma, options.window, options.detrend, job));
    const DensityCurve curve =
        isRadial ? ringsOf(*spectrum, pixel, scale)
        : options.profile == SpectrumProfileKind::Rows
            ? rowsOf(luma, pixel.x, options, job)
            : rowsOf(Raster(luma.array().transpose()), pixel.y, options, job);

    const QString unit = (image.valueUnit.isEmpty() ? "value" : image.valueUnit) + "²·" +
                         pixel.unit + (isRadial ? "²" : "");
    const QString perLength = Text::tr("cycles/%1", pixel.unit);
    const char* kind = spectrumProfiles[static_cast<int>(options.profile)].key;
    SettingsRecord settings{{"size", QString("%1 x %2").arg(image.width).arg(image.height)},
                            {"window", options.window.name()},
                            {"detrend", detrends[static_cast<int>(options.detrend)].key},
                            {"scale", "density"},
                            {"profile", kind}};
    settings.insert(settings.end(), subject.origin.begin(), subject.origin.end());
    return {
        .table =
            [=] {
                return Table{.columns = {TableColumn::of(nameWithUnit("frequency", perLength),
                                                         curve.frequency),
                                         TableColumn::of(nameWithUnit("density", unit),
                                                         curve.density, true)},
                             .rows = curve.density.size()};
            },
        .figure =
            [=] {
                Figure figure;
                figure.title = Text::tr("Power spectral density");
                figure.subtitle = Text::tr("%1 × %2 px, %3, window %4", image.width, image.height,
                                           kind, options.window.name());
                figure.x = {.label = Text::tr("Frequency"), .unit = perLength, .logarithmic = true};
                figure.y = {.label = Text::tr("Density"), .unit = unit, .logarithmic = true};
                figure.curves.push_back({.x = {curve.frequency.begin() + 1, curve.frequency.end()},
                                         .y = {curve.density.begin() + 1, curve.density.end()}});
                return figure;
            },
        .array =
            [=] {
                Raster values = centredValues(*spectrum, magnitudeOf);
                values.array() = (values.array().cast<double>().square() * scale).cast<float>();
                return NumberArray{
                    {static_cast<std::size_t>(image.height), static_cast<std::size_t>(image.width)},
                    false,
                    std::move(values.values)};
            },
        .settings = settings,
        .binSize = binSizeOf(image)};
}

} // namespace phasor
