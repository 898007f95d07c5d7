#pragma once

#include <QColor>
#include <QImage>
#include <QString>

#include <functional>
#include <optional>
#include <vector>

namespace phasor {

struct Job;

struct FigureAxis {
    QString label;
    QString unit; ///< takes an SI prefix where that shortens the tick labels
    bool logarithmic = false;
    std::optional<double> minimum; ///< fitted to the data when absent
    std::optional<double> maximum;
    bool reversed = false; ///< for a y axis that points down
    /// Makes the ticks dates in UTC: the seconds since 1970 at a value of zero.
    std::optional<double> epoch;
    double secondsPerUnit = 1;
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
    bool barred = false; ///< bars up from the bottom, xStep apart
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
    QString colourMap;        ///< see colour_map.h
    FigureAxis scale;         ///< the colour bar's label and range
    bool keepPeaks = true;    ///< shrink by each pixel's peak, not its mean
    bool isSigned = false;    ///< a peak may point down
    std::vector<float> gains; ///< of a mask, one a value, or none: what it rejects is veiled
};

/// A ring around a point of interest, such as a peak.
struct FigureMarker {
    double x = 0;
    double y = 0;
    QString label;
};

/// A picture as it is to be seen, with its size in the world.
struct FigurePhoto {
    QString caption;
    QImage image;
    QSizeF extent;
    QString unit;
};

enum class FigureLayout { Plot, Photos, Beside, Inset };

/// The paper that a figure's `size` is scaled to.
struct FigurePage {
    QSizeF inches;
    double dpi = 0;
};

/// A plot of curves, a picture, or curves over a picture. All text is plain.
struct Figure {
    QString title;
    QString subtitle; ///< small print under the title, such as the settings
    FigureAxis x;
    FigureAxis y;
    std::vector<FigureCurve> curves;
    std::optional<FigurePicture> picture;
    /// Where the picture holds only a part of its data: makes it for the ranges of other axes.
    std::function<FigurePicture(const FigureAxis& x, const FigureAxis& y, Job&)> pictureFor;
    std::vector<FigureMarker> markers;
    std::vector<FigureMarker> peaks;  ///< that become markers if they are asked for
    std::vector<FigureMarker> guides; ///< upright lines at x, such as cursors
    /// Of a filter, between two values of x: what it rejects is shaded.
    std::function<double(double from, double to)> gain;
    std::vector<Figure> below;       ///< half as high, on the same x axis
    std::vector<FigurePhoto> photos; ///< in a row
    FigureLayout layout = FigureLayout::Plot;
    bool scaleBars = true;
    bool equalAspect = false; ///< one unit is as long on both axes
    bool dark = false;
    bool hasGround = true;          ///< otherwise the window's shows through
    QString font;                   ///< a family; empty for the usual one
    QSize size{900, 560};           ///< in units, of which a label is 13 high
    std::optional<FigurePage> page; ///< by default, 96 units and 192 dots to the inch
};

/// A colour bar from the noise floor to the highest peak, but never down into rounding errors.
FigureAxis levelScale(const std::vector<float>& levels, const QString& unit = "dB");

FigurePage pageOf(const Figure& figure);

/// The figure at `scale` times its size.
QImage renderFigure(const Figure& figure, double scale = 1);

/// The figure at its page's size and resolution.
QImage renderPage(const Figure& figure);

/// Whether the extension is one that writeFigure takes.
bool isFigurePath(const QString& path);

/// Writes PNG, SVG or PDF by extension, atomically.
void writeFigure(const Figure& figure, const QString& path);

/// Writes a picture atomically, in the format that the extension names.
void writePicture(const QImage& picture, const QString& path);

} // namespace phasor
