#include "app/report/figure_style.h"

#include "app/data/error.h"
#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/data/utc.h"
#include "app/report/figure/marks.h"

#include <QFontDatabase>
#include <QRegularExpression>

namespace phasor {
namespace {

constexpr double mmPerInch = 25.4;
constexpr double labelUnits = 13;
constexpr double mostDots = 200e6;

struct TypedSize {
    QSizeF size;
    QString unit;
};

TypedSize parseSize(const QString& text) {
    static const QRegularExpression form(
        R"(^\s*([\d.,]+)\s*(?:mm|cm|in|px)?\s*[x×*]\s*([\d.,]+)\s*(mm|cm|in|px)\s*$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    const auto side = [&](int index) {
        return parseNumber(match.captured(index).replace(',', '.')).value_or(0);
    };
    if (side(1) <= 0 || side(2) <= 0)
        throw UsageError("'%1' is not a size such as 85x60mm, 7x4in or 1600x1000px", text);
    return {{side(1), side(2)}, match.captured(3).toLower()};
}

/// Of a figure that has no size of the user's.
QSizeF naturalUnits(const Figure& figure) {
    if (figure.layout == FigureLayout::Plot)
        return figure.size;
    const QSizeF photo = figure.photos.front().extent.scaled(figure.photos.size() > 1 ? 480 : 640,
                                                             560, Qt::KeepAspectRatio);
    const double row = photo.width() * static_cast<double>(figure.photos.size());
    if (figure.layout == FigureLayout::Beside)
        return {row + std::max(photo.height(), 300.0) + 220, std::max(photo.height(), 300.0) + 120};
    return {std::max(row + 40, 300.0), std::max(photo.height() + 90, 200.0)};
}

void setPage(Figure& figure, const FigureStyle& style) {
    figure.size = naturalUnits(figure).toSize();
    if (style.size.isEmpty() && style.dpi == 0 && style.fontSize == 0)
        return;
    const TypedSize typed =
        style.size.isEmpty() ? TypedSize{QSizeF(figure.size) / 96, "in"} : parseSize(style.size);
    const double dpi = style.dpi > 0 ? style.dpi : typed.unit == "px" ? 96 : 300;
    const QSizeF inches = typed.size / (typed.unit == "px"   ? dpi
                                        : typed.unit == "mm" ? mmPerInch
                                        : typed.unit == "cm" ? mmPerInch / 10
                                                             : 1);
    const QSizeF dots = inches * dpi;
    if (dots.width() * dots.height() > mostDots || std::max(dots.width(), dots.height()) > 30'000 ||
        std::min(dots.width(), dots.height()) < 32)
        throw UsageError("a figure has 32 to 30,000 dots a side and at most 200 million, and this "
                         "would have %1 × %2",
                         std::round(dots.width()), std::round(dots.height()));
    // Journals ask for about 8 points in one column. A poster's letters grow with it.
    const double side =
        std::min(std::sqrt(inches.width() * inches.height()), 1.2 * inches.height());
    const double points = style.fontSize > 0
                              ? style.fontSize
                              : std::max(std::clamp(2.85 * side, 5.0, 9.75), 1.3 * side);
    const QSizeF units = inches * (72 * labelUnits / points);
    if (units.width() < 150 || units.height() < 100 ||
        std::max(units.width(), units.height()) > 30'000)
        throw UsageError("letters of %1 points do not suit a figure of that size",
                         roundedNumber(points, 3));
    figure.size = units.toSize();
    figure.page = {inches, dpi};
}

double valueOn(const FigureAxis& axis, const QString& text) {
    const QDate date = QDate::fromString(text.trimmed(), Qt::ISODate);
    if (!date.isValid() || !(axis.epoch || axis.secondsPerUnit == secondsPerYear))
        return parseQuantity(text, axis.unit);
    return (static_cast<double>(date.startOfDay(utc()).toSecsSinceEpoch()) -
            axis.epoch.value_or(-1970 * secondsPerYear)) /
           axis.secondsPerUnit;
}

void setAxis(FigureAxis& axis, const FigureStyle::Axis& style, const Extent& values) {
    if (!style.label.isEmpty())
        axis.label = style.label;
    if (!style.range.isEmpty()) {
        const QStringList ends = style.range.split(':');
        if (ends.size() != 2)
            throw UsageError("'%1' is not a range such as 0:500", style.range);
        for (const auto& [text, end] :
             {std::pair(ends[0], &axis.minimum), std::pair(ends[1], &axis.maximum)})
            if (!text.trimmed().isEmpty())
                *end = valueOn(axis, text);
        if (axis.minimum.value_or(values.low) >= axis.maximum.value_or(values.high))
            throw UsageError("the range %1 is empty", style.range);
    }
    // Decibels are logarithmic already.
    if (style.spacing == FigureStyle::Spacing::Usual || axis.unit.startsWith("dB"))
        return;
    axis.logarithmic = style.spacing == FigureStyle::Spacing::Logarithmic;
    if (axis.logarithmic &&
        (axis.maximum.value_or(values.high) <= 0 ||
         axis.minimum.value_or(values.low) < -0.1 * axis.maximum.value_or(values.high)))
        throw UsageError(
            "'%1' goes below zero, so it cannot be logarithmic without a range above zero",
            axis.label);
}

std::pair<Extent, Extent> extentsOf(const Figure& figure) {
    Extent x;
    Extent y;
    for (const FigureCurve& curve : figure.curves)
        for (std::size_t i = 0; i < pointCount(curve); ++i) {
            x.include(xOf(curve, i), {});
            y.include(curve.y[i], {});
        }
    if (const auto& picture = figure.picture) {
        x = {std::min(picture->xFirst, picture->xLast), std::max(picture->xFirst, picture->xLast)};
        y = {std::min(picture->yFirst, picture->yLast), std::max(picture->yFirst, picture->yLast)};
    }
    return {x, y};
}

/// The names of one axis's fields: its label, range, spacing, and the option for a logarithmic one.
struct AxisNames {
    std::array<const char*, 3> keys;
    std::array<const char*, 3> options;
    std::array<const char*, 3> labels;
};

void visitAxis(FieldVisitor& visitor, FigureStyle::Axis& axis, const AxisNames& names, bool shown,
               bool isPlane) {
    using Spacing = FigureStyle::Spacing;
    static constexpr Choice spacings[] = {{"usual", PHASOR_LABEL("As shown")},
                                          {"linear", PHASOR_LABEL("Linear")},
                                          {"log", PHASOR_LABEL("Logarithmic")}};
    const auto field = [&](std::size_t index, const char* tip) {
        return Field{.key = names.keys.at(index),
                     .label = shown && (index < 2 || !isPlane) ? names.labels.at(index) : nullptr,
                     .tip = tip,
                     .blank = PHASOR_LABEL("as shown"),
                     .option = index < 2 ? names.options.at(index) : nullptr};
    };
    visitor.visit(field(0, PHASOR_LABEL("The axis's name in a figure. Its unit is added")),
                  axis.label);
    visitor.visit(
        field(1, PHASOR_LABEL("LO:HI in the axis's unit, such as 20:2kHz. Either may be left out")),
        axis.range);
    visitor.visit(field(2, PHASOR_LABEL("How the axis is spaced")), axis.spacing, spacings);
    if (visitor.visited({.key = nullptr,
                         .tip = PHASOR_LABEL("Make that axis of a figure logarithmic"),
                         .option = names.options[2]},
                        false))
        axis.spacing = Spacing::Logarithmic;
}

} // namespace

void FigureStyle::visitPage(FieldVisitor& visitor) {
    visitor.visitText(
        {.key = "size",
         .label = PHASOR_LABEL("Size"),
         .tip = PHASOR_LABEL("A figure's width and height in mm, cm, in or px, such as 85x60mm"),
         .blank = PHASOR_LABEL("such as 85x60mm"),
         .option = "size"},
        size, [this](const QString& text) {
            if (!text.isEmpty())
                parseSize(text);
            size = text;
        });
    const auto visitAmount = [&](const Field& field, auto& amount, double least, double most) {
        visitor.visitText(
            field, amount > 0 ? exactNumber(amount) : QString(),
            [&amount, least, most](const QString& text) {
                const double typed = parseNumber(text).value_or(0);
                if (!text.isEmpty() && (typed < least || typed > most))
                    throw UsageError("'%1' is not a number from %2 to %3", text, least, most);
                amount = static_cast<std::remove_reference_t<decltype(amount)>>(typed);
            });
    };
    visitAmount({.key = "dpi",
                 .label = PHASOR_LABEL("Dots per inch"),
                 .tip = PHASOR_LABEL("Of a PNG figure, and of the pictures in an SVG or a PDF"),
                 .blank = PHASOR_LABEL("automatic"),
                 .option = "dpi"},
                dpi, 30, 2400);
    visitor.visit({.key = "font",
                   .label = PHASOR_LABEL("Font"),
                   .tip = PHASOR_LABEL("The name of an installed font, for a figure"),
                   .blank = PHASOR_LABEL("the usual one"),
                   .option = "font"},
                  font);
    visitAmount({.key = "font_points",
                 .label = PHASOR_LABEL("Font size (pt)"),
                 .tip = PHASOR_LABEL("Of a figure's labels, in points"),
                 .blank = PHASOR_LABEL("suits the size"),
                 .option = "font-size"},
                fontSize, 3, 200);
    visitor.visit({.key = "dark",
                   .label = PHASOR_LABEL("Dark"),
                   .tip = PHASOR_LABEL("A light figure on a dark ground, for slides"),
                   .option = "dark"},
                  dark);
}

void FigureStyle::visitFields(FieldVisitor& visitor, const Figure* figure) {
    static constexpr Choice headings[] = {{"usual", PHASOR_LABEL("What fits")},
                                          {"full", PHASOR_LABEL("Title and settings")},
                                          {"title", PHASOR_LABEL("Title")},
                                          {"none", PHASOR_LABEL("None")}};
    static constexpr Choice markings[] = {{"usual", PHASOR_LABEL("As shown")},
                                          {"peaks", PHASOR_LABEL("Strongest peaks")},
                                          {"none", PHASOR_LABEL("None")}};
    static constexpr Choice layouts[] = {{"usual", PHASOR_LABEL("As shown")},
                                         {"spectrum", PHASOR_LABEL("Spectrum")},
                                         {"picture", PHASOR_LABEL("Picture")},
                                         {"beside", PHASOR_LABEL("Picture beside spectrum")},
                                         {"inset", PHASOR_LABEL("Spectrum inset")}};
    const bool hasPhotos = figure != nullptr && !figure->photos.empty();
    const bool hasPlot = figure != nullptr && (figure->picture || !figure->curves.empty()) &&
                         (layout == Layout::Usual ? figure->layout != FigureLayout::Photos
                                                  : layout != Layout::Picture);
    const bool showsPhotos =
        hasPhotos && (layout == Layout::Usual ? figure->layout != FigureLayout::Plot
                                              : layout != Layout::Spectrum);
    // The axes of a plane pass through zero.
    const bool isPlane = hasPlot && figure->equalAspect;
    const bool hasMarks =
        hasPlot && (figure->markers.size() + figure->peaks.size() + figure->guides.size() > 0 ||
                    figure->gain || (figure->picture && !figure->picture->gains.empty()));
    visitPage(visitor);
    visitor.visit({.key = "heading",
                   .label = PHASOR_LABEL("Heading"),
                   .tip = PHASOR_LABEL("What stands above a figure"),
                   .option = "heading"},
                  heading, headings);
    visitor.visit({.key = "title",
                   .label = PHASOR_LABEL("Title"),
                   .tip = PHASOR_LABEL("A figure's title"),
                   .blank = PHASOR_LABEL("the usual one"),
                   .option = "title"},
                  title);
    visitor.visit({.key = "layout",
                   .label = hasPhotos && figure->picture ? PHASOR_LABEL("Layout") : nullptr,
                   .tip = PHASOR_LABEL("How a figure shows a picture and its spectrum"),
                   .option = "layout"},
                  layout, layouts);
    withoutScaleBars =
        visitor.visited({.key = nullptr,
                         .tip = PHASOR_LABEL("Leave a figure's pictures without a scale bar"),
                         .option = "no-scale-bar"},
                        withoutScaleBars);
    withoutScaleBars = !visitor.visited({.key = "scale_bars",
                                         .label = showsPhotos ? PHASOR_LABEL("Scale bar") : nullptr,
                                         .tip = PHASOR_LABEL("On each picture, in its own unit")},
                                        !withoutScaleBars);
    visitor.visit({.key = "marks",
                   .label = hasMarks ? PHASOR_LABEL("Marks") : nullptr,
                   .tip = PHASOR_LABEL("What a figure rings and labels"),
                   .option = "marks"},
                  marks, markings);
    visitAxis(visitor, x,
              {{"x_label", "x_range", "x_spacing"},
               {"x-label", "x-range", "log-x"},
               {PHASOR_LABEL("X label"), PHASOR_LABEL("X range"), PHASOR_LABEL("X axis")}},
              hasPlot, isPlane);
    visitAxis(visitor, y,
              {{"y_label", "y_range", "y_spacing"},
               {"y-label", "y-range", "log-y"},
               {PHASOR_LABEL("Y label"), PHASOR_LABEL("Y range"), PHASOR_LABEL("Y axis")}},
              hasPlot, isPlane);
}

Figure FigureStyle::applyTo(Figure figure, Job& job) const {
    if (layout > Layout::Spectrum && (figure.photos.empty() || !figure.picture))
        throw UsageError("only a picture's spectrum has a layout");
    if (layout != Layout::Usual)
        figure.layout = static_cast<FigureLayout>(static_cast<int>(layout) - 1);
    if (!font.isEmpty() && !QFontDatabase::families().contains(font, Qt::CaseInsensitive))
        throw UsageError("the font '%1' is not installed", font);
    setPage(figure, *this);
    figure.font = font;
    figure.dark = dark;
    figure.scaleBars = !withoutScaleBars;

    const bool isOfPhotos = layout != Layout::Usual && layout != Layout::Spectrum;
    if (!title.isEmpty() || heading == Heading::None || isOfPhotos)
        figure.title = heading == Heading::None ? QString() : title;
    if (heading > Heading::Full ||
        (heading == Heading::Usual &&
         (isOfPhotos || (figure.page &&
                         figure.size.width() < 6.5 * static_cast<double>(figure.subtitle.size())))))
        figure.subtitle.clear();
    if (marks != Marks::Usual && (marks == Marks::None || !figure.peaks.empty()))
        figure.markers = marks == Marks::Peaks ? figure.peaks : std::vector<FigureMarker>();

    if (marks != Marks::Usual) {
        figure.guides.clear();
        figure.gain = {};
        if (figure.picture)
            figure.picture->gains.clear();
    }

    const auto [across, up] = extentsOf(figure);
    setAxis(figure.x, x, across);
    setAxis(figure.y, y, up);
    if (figure.pictureFor && !(x.range.isEmpty() && y.range.isEmpty()))
        figure.picture = figure.pictureFor(figure.x, figure.y, job);
    else
        for (const auto& [axis, style, values] :
             {std::tie(figure.x, x, across), std::tie(figure.y, y, up)})
            if (!style.range.isEmpty() && values.low <= values.high &&
                (axis.minimum.value_or(-INFINITY) > values.high ||
                 axis.maximum.value_or(INFINITY) < values.low))
                throw UsageError("the range %1 is empty: the data goes from %2 to %3", style.range,
                                 withUnit(values.low, axis.unit), withUnit(values.high, axis.unit));
    figure.equalAspect &= !figure.x.logarithmic && !figure.y.logarithmic;
    return figure;
}

} // namespace phasor
