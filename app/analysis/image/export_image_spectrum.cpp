#include "app/analysis/image/export_image_spectrum.h"

#include "app/analysis/image/profiles.h"
#include "app/analysis/image/spectrum_figure.h"
#include "app/io/float_tiff.h"
#include "app/io/input.h"
#include "app/io/npy.h"
#include "app/io/qimage.h"
#include "app/io/table_writer.h"

namespace phasor {
namespace {

SettingsRecord settingsOf(const Image& image, const SpectrumOptions& options) {
    SettingsRecord settings{{"size", QString("%1 x %2").arg(image.width).arg(image.height)},
                            {"window", options.window.name()},
                            {"detrend", detrendNames[static_cast<int>(options.detrend)]},
                            {"part", spectrumPartNames[static_cast<int>(options.part)]},
                            {"scale", "divided by the window's sum"}};
    if (image.pages > 1)
        settings.emplace_back("page", QString::number(options.page + 1));
    return settings;
}

/// Complex values give two pages: real, then imaginary.
std::vector<float> pagesOf(const ImageSpectrum& spectrum, SpectrumPart part) {
    if (part != SpectrumPart::Complex)
        return centredValues(spectrum, part == SpectrumPart::Phase ? phaseOf : magnitudeOf).values;
    auto pages = centredValues(spectrum, [](std::complex<float> bin) { return bin.real(); }).values;
    const auto second = centredValues(spectrum, [](std::complex<float> bin) { return bin.imag(); });
    pages.insert(pages.end(), second.values.begin(), second.values.end());
    return pages;
}

void writeArray(const ImageSpectrum& spectrum, SpectrumPart part, const QString& path) {
    const std::vector shape{static_cast<std::size_t>(spectrum.height),
                            static_cast<std::size_t>(spectrum.width)};
    if (part != SpectrumPart::Complex) {
        const std::vector<float> values = pagesOf(spectrum, part);
        writeNpy(std::span(values), shape, path);
        return;
    }
    std::vector<std::complex<float>> values;
    values.reserve(shape[0] * shape[1]);
    for (int y = 0; y < spectrum.height; ++y)
        for (int x = 0; x < spectrum.width; ++x)
            values.push_back(spectrum.at(x - spectrum.width / 2, y - spectrum.height / 2));
    writeNpy(std::span<const std::complex<float>>(values), shape, path);
}

void writeRadialProfile(const Image& image, const SpectrumOptions& options, const QString& path,
                        Job& job) {
    if (options.part != SpectrumPart::Magnitude)
        throw UsageError(Text::tr("a radial profile holds magnitudes only. Write the phase or "
                                  "complex values to .npy or .tif"));
    const SpectrumProfile profile = radialProfile(measureSpectrum(image, options, job));
    Table table = profileTable(profile, "frequency (cycles/px)");
    table.settings = settingsOf(image, options);
    // A ring is one physical frequency only where pixels are square.
    if (const auto& pixel = image.pixelSize; pixel && std::abs(pixel->y / pixel->x - 1) < 1e-3)
        table.columns.push_back({nameWithUnit("frequency", "cycles/" + pixel->unit),
                                 [&profile, size = pixel->x](std::size_t row) {
                                     return profile.position[row] / size;
                                 }});
    writeTable(table, path, job);
}

} // namespace

void exportSpectrum(const Image& image, const SpectrumOptions& options, const QString& path,
                    Job& job) {
    const QString extension = extensionOf(path);
    if (path == "-" || extension == "csv" || extension == "tsv")
        writeRadialProfile(image, options, path, job);
    else if (extension == "npy")
        writeArray(measureSpectrum(image, options, job), options.part, path);
    else if (extension == "tif" || extension == "tiff")
        writeFloatTiff(pagesOf(measureSpectrum(image, options, job), options.part), image.width,
                       image.height, settingsOf(image, options), path);
    else if (extension == "png")
        writePicture(spectrumPicture(measureSpectrum(image, options, job), options.part), path);
    else if (isFigurePath(path))
        writeFigure(spectrumFigure(image, options, job), path);
    else
        throw UsageError(Text::tr("%1: an image's spectrum can be written as .npy, .tif, .png, "
                                  ".svg, .pdf or .csv")
                             .arg(path));
}

} // namespace phasor
