#pragma once

#include "app/steps/recipe.h"
#include "ui/workspaces/image/views/zoom_view.h"

namespace phasor {

/// A piece of a shape as it lies on the screen, which can be drawn and grabbed.
struct ShapePart {
    enum class Form { Ring, Disc, Diamond, Rule, Handle };
    /// What dragging it changes.
    enum class Role { Nothing, Low, High, Centre, Radius, Angle, Width, From, First, Second };

    Form form;
    Role role;
    QPointF at;
    QPointF other;     ///< a rule's far end; for a radius's handle, the centre
    double radius = 0; ///< of a ring, a disc or a diamond
    int sign = 1;      ///< -1 on the mirror partner

    double distanceTo(QPointF position) const;
};

/// The outline, then the handles. None for a shape that the image's calibration cannot place.
std::vector<ShapePart> partsOf(const Action& shape, const Sampling& sampling, const Lens& lens);

/// A drag of one part, in screen coordinates.
struct PartMove {
    ShapePart part;
    QPointF from;
    QPointF to;
    std::optional<QPointF> peak; ///< the frequency that a centre snaps to
};

/// `shape` is as it was when the drag began. Frequencies keep their units.
Action moved(Action shape, const PartMove& move, const Sampling& sampling, const Lens& lens);

/// Of a point on the screen, in degrees from 0 up to 180. It snaps to the axes.
double directionAt(QPointF position, const Lens& lens);

} // namespace phasor
