#include "app/analysis/image/kernel.h"

#include "app/analysis/image/rasters.h"
#include "app/data/numbers.h"
#include "app/io/read.h"

namespace phasor {
namespace {

void checkKernelSize(double size) {
    constexpr double largest = 500;
    if (!(size > 0 && size <= largest))
        throw UsageError(
            Text::tr("a blur's size must be above 0 and at most %1 pixels").arg(largest));
}

/// `weightAt(x, y)` is given the offset from the centre.
template <class WeightAt>
Kernel drawKernel(double reach, WeightAt weightAt) {
    const int half = static_cast<int>(std::ceil(reach));
    Kernel kernel{Raster(2 * half + 1, 2 * half + 1), {half, half}};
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

void scaleToUnitSum(Raster& weights) {
    for (float& weight : weights.values)
        weight = static_cast<float>(weight + weights.origin);
    weights.origin = 0;
    double sum = 0;
    double bulk = 0;
    for (const float weight : weights.values) {
        sum += weight;
        bulk += std::abs(weight);
    }
    if (std::abs(sum) <= 1e-6 * bulk)
        throw Error(Text::tr("the kernel's values sum to zero, so it is not a blur"));
    for (float& weight : weights.values)
        weight = static_cast<float>(weight / sum);
}

Kernel Kernel::gaussian(double sigma) {
    checkKernelSize(sigma);
    return drawKernel(4 * sigma, [sigma](double x, double y) {
        return std::exp(-std::pow(std::hypot(x, y) / sigma, 2) / 2);
    });
}

Kernel Kernel::disc(double radius) {
    checkKernelSize(radius);
    return drawKernel(radius,
                      [radius](double x, double y) { return coverage(std::hypot(x, y), radius); });
}

Kernel Kernel::motion(double length, double degrees) {
    checkKernelSize(length);
    const auto turn = std::polar(1.0, degrees * std::numbers::pi / 180);
    return drawKernel(length / 2 + 1, [=](double x, double y) {
        const auto along = std::complex(x, y) * turn;
        return coverage(along.real(), length / 2) * coverage(along.imag(), 0.5);
    });
}

Kernel Kernel::of(const Image& image, Progress& progress) {
    Raster weights = lumaRaster(image, 0, progress);
    scaleToUnitSum(weights);
    QPointF centroid;
    for (int y = 0; y < weights.height; ++y)
        for (int x = 0; x < weights.width; ++x)
            centroid += QPointF(x, y) * weights.row(y)[x];
    return {std::move(weights),
            {middleOf(image.width, centroid.x()), middleOf(image.height, centroid.y())}};
}

Kernel readKernel(const QString& path, Progress& progress) {
    const Source source = readSource(path, {.kind = Kind::Image}, progress);
    try {
        return Kernel::of(std::get<Image>(source.data), progress);
    } catch (const Error& error) {
        throw Error(path + ": " + messageOf(error));
    }
}

std::optional<Kernel> parseKernel(const QString& text) {
    const QStringList parts = text.split(':');
    const QString name = parts.front().toLower();
    const bool isMotion = name == "motion";
    if (!isMotion && name != "gaussian" && name != "disc" && name != "disk")
        return std::nullopt;
    const auto size = parseNumber(parts.value(1));
    const auto degrees = parseNumber(parts.value(2, "0"));
    if (!size || !degrees || parts.size() > (isMotion ? 3 : 2))
        throw UsageError(Text::tr("'%1' is not a kernel. Give gaussian:SIGMA, disc:RADIUS, "
                                  "motion:LENGTH[:DEGREES] or a file")
                             .arg(text));
    if (isMotion)
        return Kernel::motion(*size, *degrees);
    return name == "gaussian" ? Kernel::gaussian(*size) : Kernel::disc(*size);
}

} // namespace phasor
