#include "app/measure/strokes/epicycles.h"

#include "app/measure/strokes/fourier_series.h"

#include <algorithm>
#include <numbers>

namespace phasor {

Epicycles Epicycles::of(const Stroke& stroke, Job& job) {
    constexpr int highest = 128;
    const FourierSeries series = fourierSeries({&stroke, 1}, highest, OpenStrokes::Retrace, job)[0];
    Epicycles epicycles{series[0]};
    for (int k = 1; k <= highest; ++k)
        for (const int turns : {k, -k})
            epicycles.vectors.push_back({turns, series[turns]});
    std::ranges::stable_sort(epicycles.vectors, [](const Vector& a, const Vector& b) {
        return std::norm(a.start) > std::norm(b.start);
    });
    return epicycles;
}

std::vector<Point> Epicycles::joints(std::size_t count, double phase) const {
    std::vector<Point> joints = {centre};
    for (const Vector& vector : std::span(vectors).first(std::min(count, vectors.size())))
        joints.push_back(joints.back() + vector.start * std::polar(1.0, 2 * std::numbers::pi *
                                                                            vector.turns * phase));
    return joints;
}

std::vector<Point> Epicycles::trace(std::size_t count, std::size_t steps) const {
    std::vector<Point> tips(steps + 1, centre);
    for (const Vector& vector : std::span(vectors).first(std::min(count, vectors.size()))) {
        const Point turn = std::polar(1.0, 2 * std::numbers::pi * vector.turns / double(steps));
        Point arm = vector.start;
        for (Point& tip : tips) {
            tip += arm;
            arm *= turn;
        }
    }
    return tips;
}

} // namespace phasor
