#include "app/steps/deconvolve/blur.h"

#include "app/measure/image/rasters.h"

#include <numbers>

namespace phasor {
namespace {

/// `weightAt(x, y)` is given the offset from the centre.
template <class WeightAt>
Blur drawKernel(double reach, WeightAt weightAt) {
    const int half = static_cast<int>(std::ceil(reach));
    Blur kernel{Raster(2 * half + 1, 2 * half + 1), {half, half}};
    for (int y = -half; y <= half; ++y)
        for (int x = -half; x <= half; ++x)
            kernel.weights.row(y + half)[x + half] = static_cast<float>(weightAt(x, y));
    scaleToUnitSum(kernel.weights);
    return kernel;
}

/// The share of a pixel at `distance` from a shape's middle that lies within `reach` of it.
double coverage(double distance, double reach) {
    return std::clamp(reach + 0.5 - std::abs(distance), 0.0, 1.0);
}

/// An even side has two middles, and both conventions are in use. The weights tell which; where
/// they do not, it is the one that a convolution in "same" mode uses.
int middleOf(int length, double centroid) {
    return length % 2 == 0 && centroid > (length - 1) / 2.0 + 0.25 ? length / 2 : (length - 1) / 2;
}

} // namespace

Blur Blur::gaussian(double sigma) {
    return drawKernel(4 * sigma, [sigma](double x, double y) {
        return std::exp(-std::pow(std::hypot(x, y) / sigma, 2) / 2);
    });
}

Blur Blur::disc(double radius) {
    return drawKernel(radius,
                      [radius](double x, double y) { return coverage(std::hypot(x, y), radius); });
}

Blur Blur::motion(double length, double degrees) {
    const auto turn = std::polar(1.0, degrees * std::numbers::pi / 180);
    return drawKernel(length / 2 + 1, [=](double x, double y) {
        const auto along = std::complex(x, y) * turn;
        return coverage(along.real(), length / 2) * coverage(along.imag(), 0.5);
    });
}

Blur Blur::of(Raster weights, int slices) {
    scaleToUnitSum(weights);
    const int rows = weights.height / slices;
    Eigen::Array3d centroid = Eigen::Array3d::Zero();
    for (int y = 0; y < weights.height; ++y) {
        const auto [slice, row] = std::div(y, rows);
        for (int x = 0; x < weights.width; ++x)
            centroid += Eigen::Array3d(x, row, slice) * weights.row(y)[x];
    }
    const QPoint centre(middleOf(weights.width, centroid.x()), middleOf(rows, centroid.y()));
    return {std::move(weights), centre, slices, middleOf(slices, centroid.z())};
}

Blur Blur::spreadThrough(double sigma) const {
    const int half = static_cast<int>(std::ceil(4 * sigma));
    Blur deep{Raster(weights.array().replicate(2 * half + 1, 1)), centre, 2 * half + 1, half};
    for (int z = -half; z <= half; ++z)
        deep.weights.array().middleRows((z + half) * weights.height, weights.height) *=
            static_cast<float>(std::exp(-z * z / (2 * sigma * sigma)));
    scaleToUnitSum(deep.weights);
    return deep;
}

} // namespace phasor
