#include "app/measure/strokes/descriptors.h"

#include "app/data/polyline.h"
#include "app/measure/strokes/fourier_series.h"
#include "app/measure/strokes/trace_silhouette.h"

#include <Eigen/Geometry>
#include <numbers>

namespace phasor {
namespace {

constexpr int radiusHarmonics = 32;

/// The gap, and then the radii of harmonics 1, -1, 2, -2 and so on, whose squares sum to 1.
std::vector<double> radiiOf(const Stroke& stroke, const FourierSeries& series) {
    std::vector<double> row(1 + 2 * radiusHarmonics);
    const double outline = polylineLength(stroke.points, true);
    double power = 0;
    double circulation = 0;
    for (int k = 1; k <= radiusHarmonics; ++k) {
        power += std::norm(series[k]) + std::norm(series[-k]);
        circulation += k * (std::norm(series[k]) - std::norm(series[-k]));
    }
    if (outline == 0 || power == 0)
        return row;

    // Reversing a stroke swaps k and -k, so the sign of its area picks the direction. A figure of
    // eight has next to none; there the two directions are blended, and no small change flips them.
    constexpr double clearCirculation = 0.05;
    const double forward = 0.5 + std::clamp(circulation / power / clearCirculation, -1.0, 1.0) / 2;
    for (int i = 0; i < 2 * radiusHarmonics; ++i) {
        const int k = (i / 2 + 1) * (i % 2 == 0 ? 1 : -1);
        row[1 + i] = std::lerp(std::abs(series[-k]), std::abs(series[k]), forward);
    }
    Eigen::VectorXd::Map(row.data(), std::ssize(row)).normalize();
    row[0] = stroke.closed ? 0 : distance(stroke.points.front(), stroke.points.back()) / outline;
    return row;
}

/// Kuhl and Giardina's (1982) a, b, c and d of each harmonic, started, turned and scaled so that
/// the first is (1, 0, 0, d). Then what undoes that: the centre, the size and the angle in degrees.
std::vector<double> ellipsesOf(const FourierSeries& series, double unitSize) {
    const auto ellipse = [&](int k, double start) -> Eigen::Matrix2d {
        const Point sum = series[k] + series[-k];
        const Point difference = series[k] - series[-k];
        return Eigen::Matrix2d{{sum.real(), -difference.imag()}, {sum.imag(), difference.real()}} *
               Eigen::Rotation2Dd(k * start).matrix();
    };
    const Eigen::Matrix2d first = ellipse(1, 0);
    const double start = std::atan2(2 * first.col(0).dot(first.col(1)),
                                    first.col(0).squaredNorm() - first.col(1).squaredNorm()) /
                         2;
    const Eigen::Vector2d axis = ellipse(1, start).col(0);
    const double angle = std::atan2(axis.y(), axis.x());
    std::vector<double> row;
    for (int k = 1; k <= series.highest(); ++k) {
        const Eigen::Matrix2d own =
            Eigen::Rotation2Dd(-angle).matrix() * ellipse(k, start) / axis.norm();
        row.insert(row.end(),
                   {own(0, 0), k == 1 ? 0 : own(0, 1), k == 1 ? 0 : own(1, 0), own(1, 1)});
    }
    row.insert(row.end(), {series[0].real() * unitSize, series[0].imag() * unitSize,
                           axis.norm() * unitSize, angle * 180 / std::numbers::pi});
    return row;
}

QStringList descriptorNames(bool elliptic, int harmonics, const QString& unit) {
    QStringList names = elliptic ? QStringList() : QStringList{"gap"};
    for (int k = 1; k <= harmonics; ++k)
        for (const char* start :
             elliptic ? std::vector{"a", "b", "c", "d"} : std::vector{"h", "h-"})
            names << start + QString::number(k);
    return elliptic ? names << nameWithUnit("x0", unit) << nameWithUnit("y0", unit)
                            << nameWithUnit("size", unit) << "angle (degrees)"
                    : names;
}

} // namespace

void Descriptors::visitFields(FieldVisitor& visitor) {
    visitor.visit({.key = "elliptic",
                   .label = PHASOR_LABEL("Elliptic"),
                   .tip = PHASOR_LABEL(
                       "Give Kuhl and Giardina's coefficients, from which a shape can be rebuilt"),
                   .option = "elliptic"},
                  elliptic);
    visitor.visit({.key = "harmonics",
                   .label = elliptic ? PHASOR_LABEL("Harmonics") : nullptr,
                   .tip = PHASOR_LABEL("How many ellipses there are"),
                   .min = 1,
                   .max = 128,
                   .option = "harmonics"},
                  harmonics);
}

Report Descriptors::measure(const Subject& subject, Job& job) const {
    const auto* image = std::get_if<Image>(subject.data.get());
    const Strokes traced = image != nullptr ? traceSilhouette(*image, job) : Strokes();
    const Strokes& drawing = image != nullptr ? traced : std::get<Strokes>(*subject.data);
    const int highest = elliptic ? harmonics : radiusHarmonics;
    const std::vector<FourierSeries> series =
        fourierSeries(drawing.strokes, highest, OpenStrokes::Chord, job);
    const auto rows = std::make_shared<std::vector<std::vector<double>>>();
    std::vector<double> areas;
    std::vector<double> perimeters;
    for (std::size_t i = 0; i < series.size(); ++i) {
        const Stroke& stroke = drawing.strokes[i];
        rows->push_back(elliptic ? ellipsesOf(series[i], drawing.unitSize)
                                 : radiiOf(stroke, series[i]));
        areas.push_back(stroke.closed ? std::abs(enclosureOf(stroke.points).area) *
                                            drawing.unitSize * drawing.unitSize
                                      : NAN);
        perimeters.push_back(polylineLength(stroke.points, stroke.closed) * drawing.unitSize);
    }

    Table table{.columns = {{"stroke", [](std::size_t row) { return static_cast<double>(row); }}},
                .rows = rows->size()};
    for (const QString& name : descriptorNames(elliptic, highest, drawing.unit))
        table.columns.push_back({name,
                                 [rows, index = table.columns.size() - 1](std::size_t row) {
                                     return (*rows)[row][index];
                                 },
                                 true});
    const std::size_t numbers = table.columns.size();
    if (elliptic || !drawing.unit.isEmpty()) {
        table.columns.push_back(
            TableColumn::of(nameWithUnit("area", drawing.unit.isEmpty() ? "" : drawing.unit + "²"),
                            std::move(areas)));
        table.columns.push_back(
            TableColumn::of(nameWithUnit("perimeter", drawing.unit), std::move(perimeters)));
    }
    addLabelColumns(table, drawing, std::identity());
    return {.table = [table] { return table; },
            .array =
                [table, numbers] {
                    std::vector<double> values;
                    for (std::size_t i = 0; i < table.rows * numbers; ++i)
                        values.push_back(table.columns[i % numbers].value(i / numbers));
                    return NumberArray{{table.rows, numbers}, false, std::move(values)};
                }};
}

} // namespace phasor
