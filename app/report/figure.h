#pragma once

#include <QColor>
#include <QImage>
#include <QString>

#include <optional>
#include <vector>

namespace phasor {

struct FigureAxis {
    QString label;
    QString unit; ///< takes an SI prefix where that shortens the tick labels
    bool logarithmic = false;
    std::optional<double> minimum; ///< fitted to the data when absent
    std::optional<double> maximum;
    bool reversed = false; ///< for a y axis that points down
};

/// A line through points, broken at NaN. However many there are, no peak is lost in drawing.
struct FigureCurve {
    QString name;          ///< in the legend unless empty
    std::vector<double> x; ///< empty for evenly spaced points: xStart + i * xStep
    std::vector<double> y;
    double xStart = 0;
    double xStep = 1;
    QColor colour; ///< the next of the palette when invalid
    bool dashed = false;
    bool dotted = false; ///< points, with no line between them
};

/// Values drawn through a colour map, with a colour bar.
struct FigurePicture {
    int width = 0;
    int height = 0;
    std::vector<float> values; ///< row by row
    /// The outer edges of the first and last columns and rows, in the axes' units.
    double xFirst = 0;
    double xLast = 1;
    double yFirst = 0;
    double yLast = 1;
    QString colourMap;     ///< see colour_map.h
    FigureAxis scale;      ///< the colour bar's label and range
    bool keepPeaks = true; ///< shrink by each pixel's maximum, not its mean
};

/// A ring around a point of interest, such as a peak.
struct FigureMarker {
    double x = 0;
    double y = 0;
    QString label;
};

/// A plot of curves, a picture, or curves over a picture. All text is plain.
struct Figure {
    QString title;
    QString subtitle; ///< small print under the title, such as the settings
    FigureAxis x;
    FigureAxis y;
    std::vector<FigureCurve> curves;
    std::optional<FigurePicture> picture;
    std::vector<FigureMarker> markers;
    std::vector<Figure> below; ///< half as high, on the same x axis
    bool equalAspect = false;  ///< one unit is as long on both axes
    bool dark = false;         ///< light on no ground, for a dark window
    QSize size{900, 560};      ///< in pixels at scale 1; a PDF has 96 to the inch
};

/// A colour bar from the noise floor to the highest peak, but never down into rounding errors.
FigureAxis levelScale(const std::vector<float>& levels, const QString& unit = "dB");

/// The figure on white, at `scale` times its size.
QImage renderFigure(const Figure& figure, double scale = 1);

/// Whether the extension is one that writeFigure takes.
bool isFigurePath(const QString& path);

/// Writes PNG (at scale 2), SVG or PDF by extension, atomically.
void writeFigure(const Figure& figure, const QString& path);

/// Writes a picture atomically, in the format that the extension names.
void writePicture(const QImage& picture, const QString& path);

} // namespace phasor
