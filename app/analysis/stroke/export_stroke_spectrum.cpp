#include "app/analysis/stroke/export_stroke_spectrum.h"

#include "app/analysis/stroke/fourier_series.h"
#include "app/io/figure.h"
#include "app/io/input.h"
#include "app/io/limits.h"
#include "app/io/npy.h"
#include "app/io/table_writer.h"

#include <algorithm>

namespace phasor {
namespace {

using AllSeries = std::vector<FourierSeries>;

/// As many harmonics as the densest stroke has points to tell.
int harmonicsToExport(const Strokes& strokes) {
    std::size_t points = 0;
    for (const Stroke& stroke : strokes.strokes)
        points = std::max(points, stroke.points.size());
    return static_cast<int>(std::clamp<std::size_t>(points / 2, 128, 4096));
}

void writeSeriesTable(const AllSeries& all, int highest, const QString& path, const Job& job) {
    const std::size_t width = 2 * highest + 1;
    const auto value = [&](std::size_t row) { return all[row / width].coefficients[row % width]; };
    const auto stroke = [&](std::size_t row) { return std::floor(double(row) / double(width)); };
    const auto harmonic = [&](std::size_t row) { return double(row % width) - highest; };
    writeTable(
        {.columns = {{"stroke", stroke},
                     {"harmonic", harmonic},
                     {"magnitude", [&](std::size_t row) { return std::abs(value(row)); }, true},
                     {"phase", [&](std::size_t row) { return std::arg(value(row)); }, true}},
         .rows = all.size() * width},
        path, job);
}

void writeSeriesArray(const AllSeries& all, int highest, const QString& path) {
    std::vector<Point> values;
    for (const FourierSeries& series : all)
        values.insert(values.end(), series.coefficients.begin(), series.coefficients.end());
    writeNpy(std::span<const Point>(values), {all.size(), std::size_t(2 * highest + 1)}, path);
}

void writeSeriesFigure(const AllSeries& all, int highest, const QString& path) {
    constexpr std::size_t mostNamed = 8;
    Figure figure{.title = Text::tr("Fourier series of x + iy along arc length"),
                  .x = {.label = Text::tr("Harmonic (cycles per stroke)")},
                  .y = {.label = Text::tr("Radius (drawing units)"), .logarithmic = true}};
    double largest = 0;
    for (const FourierSeries& series : all)
        for (int k = 1; k <= highest; ++k)
            largest = std::max({largest, std::abs(series[k]), std::abs(series[-k])});
    const double floor = (largest > 0 ? largest : 1) * 1e-6;
    for (std::size_t i = 0; i < all.size(); ++i) {
        FigureCurve& curve = figure.curves.emplace_back();
        if (all.size() > 1 && all.size() <= mostNamed)
            curve.name = Text::tr("Stroke %1").arg(i);
        // Harmonic 0 is the position, which says nothing of the shape.
        for (int k = -highest; k <= highest; ++k)
            curve.y.push_back(k == 0 ? std::nan("") : std::max(std::abs(all[i][k]), floor));
        curve.xStart = -highest;
    }
    writeFigure(figure, path);
}

} // namespace

void exportSpectrum(const Strokes& strokes, const SpectrumOptions&, const QString& path, Job& job) {
    const QString extension = extensionOf(path);
    const bool isTable = path == "-" || extension == "csv" || extension == "tsv";
    if (!isTable && extension != "npy" && !isFigurePath(path))
        throw UsageError(Text::tr("%1: the spectrum of strokes can be written as .csv, .tsv, .npy, "
                                  ".png, .svg or .pdf")
                             .arg(path));
    if (strokes.strokes.empty())
        throw Error(Text::tr("there are no strokes, so there is no spectrum"));
    const int highest = harmonicsToExport(strokes);
    checkFreeMemory(4.0 * highest * sizeof(Point) * static_cast<double>(strokes.strokes.size()));
    const AllSeries all = fourierSeries(strokes.strokes, highest, OpenStrokes::Jump, job);
    if (isTable)
        writeSeriesTable(all, highest, path, job);
    else if (extension == "npy")
        writeSeriesArray(all, highest, path);
    else
        writeSeriesFigure(all, highest, path);
}

} // namespace phasor
