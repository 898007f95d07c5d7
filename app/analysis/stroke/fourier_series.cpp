#include "app/analysis/stroke/fourier_series.h"

#include "app/analysis/stroke/row_batch.h"
#include "app/analysis/stroke/stroke_path.h"
#include "app/data/parallel.h"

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
    parallelFor(strokes.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            job.checkCancelled();
            frames[i] = writePeriod(strokes[i], open, rows.row(i));
        }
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

} // namespace phasor
