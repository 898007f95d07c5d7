#include "app/measure/image/shift.h"

#include "app/data/numbers.h"
#include "app/measure/image/rasters.h"
#include "app/measure/image/spectrum.h"
#include "gpu/transform.h"

namespace phasor {
namespace {

constexpr int leastOverlap = 4;

/// Flat in the middle, with cosine ends over `share` of the length each, and moved by `offset`.
Eigen::VectorXf movedTaper(int length, double share, double offset) {
    Eigen::VectorXf taper = Eigen::VectorXf::Ones(length);
    for (int n = 0; n < length && length >= leastOverlap; ++n) {
        const double position = (n + 0.5 - offset) / length;
        const double rise = std::clamp(std::min(position, 1 - position) / share, 0.0, 1.0);
        taper[n] = static_cast<float>(0.5 - 0.5 * std::cos(std::numbers::pi * rise));
    }
    return taper;
}

/// The spectrum of `picture`, levelled, tapered, scaled to a peak of 1 and padded to `size`.
ImageSpectrum taperedSpectrum(const Raster& picture, QSize size, double share, QPointF offset,
                              Job& job) {
    const Eigen::RowVectorXf across = movedTaper(picture.width, share, offset.x());
    const Eigen::VectorXf down = movedTaper(picture.height, share, offset.y());
    const auto taper = down.lazyProduct(across).array();
    const auto values = picture.array();
    const auto mean = static_cast<float>((values * taper).cast<double>().sum() /
                                         (across.cast<double>().sum() * down.cast<double>().sum()));
    const float range = values.maxCoeff() - values.minCoeff();
    Raster padded(size.width(), size.height());
    padded.array().topLeftCorner(picture.height, picture.width) =
        (values - mean) * (range > 0 ? 1 / range : 0) * taper;
    job.checkCancelled();
    return {size.width(), size.height(), halfSpectrum(padded, job)};
}

QSize fastSize(int width, int height) {
    return {static_cast<int>(gpu::fastLength(width)), static_cast<int>(gpu::fastLength(height))};
}

/// The highest few peaks of the phase correlation, each in all four of its wrapped meanings.
std::vector<QPoint> wholeShifts(const Raster& a, const Raster& b, Job& job) {
    const QSize size = fastSize(std::max(a.width, b.width), std::max(a.height, b.height));
    ImageSpectrum cross = taperedSpectrum(b, size, 0.08, {}, job);
    const ImageSpectrum first = taperedSpectrum(a, size, 0.08, {}, job);
    for (std::size_t i = 0; i < cross.half.size(); ++i) {
        // Whitening stops short of full, which would give bins of pure noise a whole vote.
        const auto product = cross.half[i] * std::conj(first.half[i]);
        const float root = std::sqrt(magnitudeOf(product));
        cross.half[i] = product / (root * std::sqrt(root) + 1e-20F);
    }
    Raster surface = fromHalfSpectrum(cross.half, cross.width, cross.height, job);
    const float highest = *std::ranges::max_element(surface.values);
    std::vector<QPoint> shifts;
    for (int peak = 0; peak < 4; ++peak) {
        const auto top = std::ranges::max_element(surface.values);
        if (*top < highest / 2)
            break;
        const auto x = static_cast<int>((top - surface.values.begin()) % surface.width);
        const auto y = static_cast<int>((top - surface.values.begin()) / surface.width);
        for (const int dy : {y, y - surface.height})
            for (const int dx : {x, x - surface.width})
                shifts.emplace_back(dx, dy);
        for (int v = y - 3; v <= y + 3; ++v)
            for (int u = x - 3; u <= x + 3; ++u)
                surface.row(ImageSpectrum::wrapped(
                    v, surface.height))[ImageSpectrum::wrapped(u, surface.width)] = 0;
    }
    return shifts;
}

/// The part of `a` that `b` also shows.
QRect overlapOf(const Raster& a, const Raster& b, QPoint shift) {
    return QRect(0, 0, a.width, a.height) & QRect(-shift, QSize(b.width, b.height));
}

/// The correlation of the slopes in the overlap, which smooth shading cannot fake.
double matchAt(const Raster& a, const Raster& b, QPoint shift) {
    const QRect area = overlapOf(a, b, shift);
    const int stepX = std::min(3, area.width() - 1);
    const int stepY = std::min(3, area.height() - 1);
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int y = area.top(); y + stepY <= area.bottom(); y += area.height() / 512 + 1) {
        for (int x = area.left(); x + stepX <= area.right(); ++x) {
            for (const QPoint step : {QPoint(stepX, 0), QPoint(0, stepY)}) {
                const auto slope = [step](const Raster& picture, QPoint at) -> double {
                    return picture.row(at.y() + step.y())[at.x() + step.x()] -
                           picture.row(at.y())[at.x()];
                };
                const double first = slope(a, {x, y});
                const double second = slope(b, QPoint(x, y) + shift);
                ab += first * second;
                aa += first * first;
                bb += second * second;
            }
        }
    }
    return aa > 0 && bb > 0 ? ab / std::sqrt(aa * bb) : 0;
}

/// One Newton step from `guess` towards the top of the correlation, which is weighted away from
/// the high frequencies where aliasing and noise bend the phase.
QPointF towardsSummit(const ImageSpectrum& a, const ImageSpectrum& b, QPointF guess) {
    constexpr double reach = 0.2; // cycles per pixel
    QPointF slope;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (int y = 0; y < a.height; ++y) {
        const double fy = static_cast<double>(a.rowBin(y)) / a.height;
        for (int x = 0; x < a.halfWidth(); ++x) {
            const double fx = static_cast<double>(x) / a.width;
            const double fall = (fx * fx + fy * fy) / (reach * reach);
            if (fall > 4)
                break;
            const std::complex<double> product(b.stored(x, y) * std::conj(a.stored(x, y)));
            const auto cross =
                product * std::polar((x == 0 ? 1 : 2) * std::exp(-fall),
                                     2 * std::numbers::pi * (fx * guess.x() + fy * guess.y()));
            slope += QPointF(fx, fy) * cross.imag();
            xx += fx * fx * cross.real();
            xy += fx * fy * cross.real();
            yy += fy * fy * cross.real();
        }
    }
    // Stripes, or a single row, say nothing about one direction.
    const double damping = 1e-6 * (xx + yy);
    const double determinant = (xx + damping) * (yy + damping) - xy * xy;
    if (damping <= 0 || determinant <= 0)
        return guess;
    const QPointF step = QPointF((yy + damping) * slope.x() - xy * slope.y(),
                                 (xx + damping) * slope.y() - xy * slope.x()) /
                         (-2 * std::numbers::pi * determinant);
    return guess + step / std::max(1.0, step.manhattanLength());
}

/// The shift that is left between two pictures of one size. Their tapers move with them, since a
/// taper that stood still would pull the answer towards zero.
QPointF fineShift(const Raster& a, const Raster& b, Job& job) {
    const QSize size = fastSize(a.width, a.height);
    QPointF shift;
    for (int round = 0; round < 10; ++round) {
        const QPointF before = shift;
        shift = towardsSummit(taperedSpectrum(a, size, 0.25, -shift / 2, job),
                              taperedSpectrum(b, size, 0.25, shift / 2, job), shift);
        if ((shift - before).manhattanLength() < 0.001)
            break;
    }
    return shift;
}

/// Whether each half of the overlap, searched alone, lines up at the same shift.
bool halvesAgree(const Raster& a, const Raster& b, QPoint shift, Job& job) {
    const QRect area = overlapOf(a, b, shift);
    const QPoint step =
        area.width() > area.height() ? QPoint(area.width() / 2, 0) : QPoint(0, area.height() / 2);
    const QRect first = area.adjusted(0, 0, -step.x(), -step.y());
    return std::ranges::all_of(std::array{first, first.translated(step)}, [&](const QRect& half) {
        const std::vector<QPoint> found =
            wholeShifts(croppedRaster(a, half), croppedRaster(b, half.translated(shift)), job);
        // The highest peak comes first, in its four meanings.
        return found.size() >= 4 && std::any_of(found.begin(), found.begin() + 4, [](QPoint own) {
                   return own.manhattanLength() <= 2;
               });
    });
}

} // namespace

ImageShift findShift(const Image& fixed, const Image& moved, Job& job) {
    const Raster a = lumaRaster(fixed, 0, job);
    const Raster b = lumaRaster(moved, 0, job);
    QPoint whole;
    double match = 0;
    double bestScore = 0;
    for (const QPoint shift : wholeShifts(a, b, job)) {
        const QRect area = overlapOf(a, b, shift);
        if (area.width() < std::min({leastOverlap, a.width, b.width}) ||
            area.height() < std::min({leastOverlap, a.height, b.height}))
            continue;
        // Chance matches shrink with the square root of the overlap's area.
        const double found = matchAt(a, b, shift);
        const double score = found * std::sqrt(static_cast<double>(area.width()) * area.height());
        if (score > bestScore)
            std::tie(whole, match, bestScore) = std::tuple(shift, found, score);
    }
    // Unrelated photographs reach a score of about 25, and in a small overlap a match of 0.5.
    const bool isBeyondChance = match > 0.75 || bestScore > 40;
    if (bestScore == 0 || !(isBeyondChance || halvesAgree(a, b, whole, job)))
        throw Error("the images have no detail in common, so no shift can be found");
    job.report(0.5);
    const QRect area = overlapOf(a, b, whole);
    const QPointF shift =
        whole + fineShift(croppedRaster(a, area), croppedRaster(b, area.translated(whole)), job);
    return {shift.x(), shift.y(), match};
}

QString describeShift(const ImageShift& shift, const ImageInfo& image) {
    const double dx = std::round(shift.dx * 1000) / 1000 + 0.0;
    const double dy = std::round(shift.dy * 1000) / 1000 + 0.0;
    QString text = QString("dx %1 px, dy %2 px").arg(roundedNumber(dx, 9), roundedNumber(dy, 9));
    if (const auto& pixel = image.pixelSize)
        text += QString(" (%1 %3, %2 %3)")
                    .arg(roundedNumber(dx * pixel->x), roundedNumber(dy * pixel->y), pixel->unit);
    return text;
}

} // namespace phasor
