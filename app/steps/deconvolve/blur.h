#pragma once

#include "app/data/plane.h"

#include <QPoint>

namespace phasor {

/// What a blur makes of a single point.
struct Blur {
    Raster weights; ///< they sum to 1; slices follow each other downwards
    QPoint centre;
    int slices = 1;
    int centreSlice = 0;

    int rows() const { return weights.height / slices; }

    // Sizes are in pixels.
    static Blur gaussian(double sigma);
    static Blur disc(double radius);
    /// `degrees` is anticlockwise from the x axis, as seen on the screen.
    static Blur motion(double length, double degrees);
    /// Throws Error where the weights sum to nothing.
    static Blur of(Raster weights, int slices = 1);
    /// With a Gaussian of `sigma` slices through Z.
    Blur spreadThrough(double sigma) const;
};

} // namespace phasor
