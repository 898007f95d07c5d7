#pragma once

#include "app/data/polyline.h"
#include "app/data/progress.h"

#include <map>

class QColor;
class QPainter;

// How strokes look, on screen and in pictures alike.

namespace phasor {

/// Lays a file's drawings, which usually share one patch of the plane, side by side in a grid.
class DrawingSheet {
public:
    DrawingSheet() = default;
    explicit DrawingSheet(const Strokes& strokes);

    /// What to add to the points of a drawing. Zero for the first, and for an unknown one.
    Point offsetOf(int drawing) const;
    /// The drawing whose cell is nearest to a place on the sheet.
    int drawingAt(Point place) const;
    /// Where these strokes lie on the sheet.
    Bounds boundsOf(const Strokes& strokes) const;

private:
    struct Cell {
        Point offset;
        Point centre;
    };
    std::map<int, Cell> m_cells;
};

/// The width of the line at a pressure from 0 to 1, relative to that of a pen without pressure.
inline double inkWidth(double pressure) {
    return 0.3 + 1.4 * pressure;
}

struct InkPlacement {
    double scale = 1;
    Point offset; ///< added after scaling

    Point operator()(Point point) const { return point * scale + offset; }
    bool operator==(const InkPlacement&) const = default;
};

/// Draws with round ends, so that a tap leaves a dot. `width` is in the painter's units.
void paintStroke(QPainter& painter, const Stroke& stroke, const InkPlacement& place,
                 const QColor& colour, double width);

/// The strokes from `first` on that are filled together.
std::span<const Stroke> shapeFrom(std::span<const Stroke> strokes, std::size_t first);

bool variesInWidth(const Stroke& stroke);
/// Closed outlines that together, under the nonzero rule, cover the ink of a stroke with pressure.
std::vector<Stroke> inkOutlines(const Stroke& stroke, double width);

/// In its own look. Plain ink is given `colour` and `width`, in the painter's units.
void paintShape(QPainter& painter, std::span<const Stroke> shape, const InkPlacement& place,
                const QColor& colour, double width);
void paintCaptions(QPainter& painter, std::span<const Caption> captions, const InkPlacement& place);

/// What a picture of a drawing shows: its own page, or all its strokes with a margin.
struct InkPage {
    explicit InkPage(const Strokes& drawing);

    /// Black on whatever is there, with the box's corner at the painter's origin.
    void paint(QPainter& painter, const Strokes& drawing, double scale,
               const Progress& progress) const;

    DrawingSheet sheet;
    QRectF box;
    double inkWidth = 1;      ///< of plain ink
    double pixelsPerUnit = 1; ///< at 96 to the inch, where the drawing has a size
};

} // namespace phasor
