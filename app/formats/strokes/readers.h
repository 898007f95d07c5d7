#pragma once

#include "app/data/strokes.h"
#include "app/formats/output.h"
#include "app/formats/strokes/svg_path.h"
#include "app/formats/strokes/xml.h"

#include <string_view>

namespace phasor {

/// Where an SVG's strokes stand in its text.
struct SvgLayout {
    struct Shape {
        std::ptrdiff_t offset = 0; ///< of its element's name
        QTransform transform;
        bool isClone = false;
        std::vector<SvgSubpath> subpaths;
        QString paint; ///< as declarations, where a style sheet may know the element by its name
    };
    std::vector<Shape> shapes;
    QTransform rootTransform;
};

/// The outline of every shape that shows, in the units of the root's viewBox.
Strokes readSvg(XmlElement root, Progress& progress, SvgLayout* layout = nullptr);
/// Writes the source's SVG again, with new data for the outlines that have changed.
void rewriteSvg(const Strokes& drawing, const Output& output, Progress& progress);

/// Where a stroke stands in an InkML document.
struct InkTrace {
    std::ptrdiff_t offset = 0; ///< of its text
    /// For x and for y: which of a point's values it is, what that is multiplied by, and whether it
    /// has to be whole.
    std::array<std::size_t, 2> places{};
    std::array<double, 2> scales{};
    std::array<bool, 2> areWhole{};
};

/// The pen-down traces, in the file's own units.
Strokes readInkml(XmlElement ink, Progress& progress, std::vector<InkTrace>* traces = nullptr);

/// Point elements with x and y, a stroke for each parent: the logs of the $1 and $N recognisers,
/// IAM-OnDB and the like.
Strokes readGestureXml(XmlElement root);

/// Quick, Draw! drawings, one a line or in an array, and plain lists of points.
Strokes readStrokeJson(std::string_view utf8, Progress& progress);

/// Writes the source's InkML, XML or JSON again, with the new positions.
void rewriteInk(const Strokes& drawing, const Output& output, Progress& progress);
Metadata describeInk(const Input& input);

/// Brings pressures in a tablet's own counts to the range 0 to 1, taking full scale to be the next
/// 2^n - 1. Pressures already in that range stay as they are.
void normalisePressure(Strokes& drawing);

/// Refuses positions that are not finite, or so far out that their squares would not be.
void checkCoordinates(const Stroke& stroke);

} // namespace phasor
