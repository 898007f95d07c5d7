#pragma once

#include "app/analysis/image/plane.h"
#include "app/data/image.h"
#include "app/data/progress.h"

#include <QPoint>

namespace phasor {

/// What a blur makes of a single point.
struct Kernel {
    Raster weights; ///< they sum to 1
    QPoint centre;

    // Sizes are in pixels. These throw UsageError for one that is not above zero, or absurd.
    static Kernel gaussian(double sigma);
    static Kernel disc(double radius);
    /// `degrees` is anticlockwise from the x axis, as seen on the screen.
    static Kernel motion(double length, double degrees);
    /// From an image's luma. Throws Error where that sums to nothing.
    static Kernel of(const Image& image, Progress& progress);
};

/// Throws Error where the values sum to nothing.
void scaleToUnitSum(Raster& weights);

/// From an image or array file. Errors name the file.
Kernel readKernel(const QString& path, Progress& progress);

/// Reads "gaussian:SIGMA", "disc:RADIUS" or "motion:LENGTH[:DEGREES]"; nothing for other text,
/// which may name a file. Throws UsageError for wrong numbers.
std::optional<Kernel> parseKernel(const QString& text);

} // namespace phasor
