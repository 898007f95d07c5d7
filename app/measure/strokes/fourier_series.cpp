#include "app/measure/strokes/fourier_series.h"

#include "app/data/limits.h"
#include "app/measure/strokes/row_batch.h"
#include "app/steps/mask/strokes/stroke_path.h"

#include <algorithm>
#include <bit>

namespace phasor {
namespace {

/// What a row's values are measured from, and in.
struct RowFrame {
    Point origin;
    double scale = 1;
};

RowFrame writePeriod(const Stroke& stroke, OpenStrokes open, std::span<RowBatch::Value> row) {
    std::vector<Point> points = stroke.points;
    if (!stroke.closed && open == OpenStrokes::Retrace)
        points.insert(points.end(), stroke.points.rbegin(), stroke.points.rend());
    const StrokePath path =
        StrokePath::alongArc(points, stroke.closed || open != OpenStrokes::Jump);
    std::vector<Point> samples = path.sample(row.size() + 1, row.size());
    // At a jump a Fourier series takes the middle value.
    samples.front() = mix(samples.front(), samples.back(), 0.5);
    const RowFrame frame{Bounds::of(points).centre(), path.size > 0 ? path.size : 1};
    for (std::size_t i = 0; i < row.size(); ++i)
        row[i] = (samples[i] - frame.origin) / frame.scale;
    return frame;
}

void appendSeries(std::span<const Stroke> strokes, int highest, OpenStrokes open, Job& job,
                  std::vector<FourierSeries>& all) {
    // A polyline's harmonics fall as 1/k², so this oversampling holds aliasing to about 1% at the
    // highest one and to parts in a million at the first.
    std::vector<std::size_t> lengths;
    for (const Stroke& stroke : strokes)
        lengths.push_back(std::bit_ceil(
            std::max<std::size_t>({2048, 16 * std::size_t(highest), 4 * stroke.points.size()})));
    RowBatch rows(lengths);
    std::vector<RowFrame> frames(strokes.size());
    parallelForEach(strokes.size(), 16, [&](std::size_t i) {
        job.checkCancelled();
        frames[i] = writePeriod(strokes[i], open, rows.row(i));
    });
    rows.transform(gpu::Direction::Forward, job);

    for (std::size_t i = 0; i < strokes.size(); ++i) {
        const auto row = rows.row(i);
        const double scale = frames[i].scale / static_cast<double>(row.size());
        FourierSeries& series = all.emplace_back();
        for (int k = -highest; k <= highest; ++k)
            series.coefficients.push_back(Point(row[(row.size() + k) % row.size()]) * scale);
        series.coefficients[highest] += frames[i].origin;
    }
}

using AllSeries = std::vector<FourierSeries>;

/// As many harmonics as the densest stroke has points to tell.
int harmonicsToExport(const Strokes& strokes) {
    std::size_t points = 0;
    for (const Stroke& stroke : strokes.strokes)
        points = std::max(points, stroke.points.size());
    return static_cast<int>(std::clamp<std::size_t>(points / 2, 128, 4096));
}

/// Refers to `all`.
Table seriesTable(const AllSeries& all, int highest) {
    const std::size_t width = 2 * highest + 1;
    const auto value = [&all, width](std::size_t row) {
        return all[row / width].coefficients[row % width];
    };
    const auto stroke = [=](std::size_t row) { return std::floor(double(row) / double(width)); };
    const auto harmonic = [=](std::size_t row) { return double(row % width) - highest; };
    return {.columns = {{"stroke", stroke},
                        {"harmonic", harmonic},
                        {"magnitude", [=](std::size_t row) { return std::abs(value(row)); }, true},
                        {"phase", [=](std::size_t row) { return std::arg(value(row)); }, true}},
            .rows = all.size() * width};
}

NumberArray seriesArray(const AllSeries& all, int highest) {
    std::vector<double> values;
    for (const FourierSeries& series : all)
        for (const Point& coefficient : series.coefficients)
            values.insert(values.end(), {coefficient.real(), coefficient.imag()});
    return {{all.size(), std::size_t(2 * highest + 1)}, true, std::move(values)};
}

Figure seriesFigure(const AllSeries& all, int highest) {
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
            curve.name = Text::tr("Stroke %1", i);
        // Harmonic 0 is the position, which says nothing of the shape.
        for (int k = -highest; k <= highest; ++k)
            curve.y.push_back(k == 0 ? std::nan("") : std::max(std::abs(all[i][k]), floor));
        curve.xStart = -highest;
    }
    return figure;
}

} // namespace

std::vector<FourierSeries> fourierSeries(std::span<const Stroke> strokes, int highest,
                                         OpenStrokes open, Job& job) {
    constexpr std::size_t partSize = 512;
    std::vector<FourierSeries> all;
    for (std::size_t first = 0; first < strokes.size(); first += partSize) {
        job.report(static_cast<double>(first) / static_cast<double>(strokes.size()));
        appendSeries(strokes.subspan(first, std::min(partSize, strokes.size() - first)), highest,
                     open, job, all);
    }
    return all;
}

Report seriesReport(const Strokes& strokes, Job& job) {
    if (strokes.strokes.empty())
        throw Error("there are no strokes, so there is no spectrum");
    const int highest = harmonicsToExport(strokes);
    checkFreeMemory(4.0 * highest * sizeof(Point) * static_cast<double>(strokes.strokes.size()));
    const auto all = std::make_shared<const AllSeries>(
        fourierSeries(strokes.strokes, highest, OpenStrokes::Jump, job));
    Table table = seriesTable(*all, highest);
    addLabelColumns(table, strokes, [highest](std::size_t row) { return row / (2 * highest + 1); });
    return {.table = [all, table] { return table; },
            .figure = [=] { return seriesFigure(*all, highest); },
            .array = [=] { return seriesArray(*all, highest); }};
}

} // namespace phasor
