#pragma once

#include "app/data/fields.h"
#include "app/report/figure.h"

namespace phasor {

/// What the user has said of a figure. Whatever is empty, 0 or Usual leaves the figure as it is.
struct FigureStyle {
    enum class Heading { Usual, Full, Title, None };
    enum class Spacing { Usual, Linear, Logarithmic };
    enum class Marks { Usual, Peaks, None };
    enum class Layout { Usual, Spectrum, Picture, Beside, Inset };

    struct Axis {
        QString label;
        QString range; ///< "LO:HI", of which either may be left out
        Spacing spacing = Spacing::Usual;

        bool operator==(const Axis&) const = default;
    };

    QString size; ///< such as "85x60mm"
    int dpi = 0;
    QString font;
    double fontSize = 0; ///< of the labels, in points
    bool dark = false;
    Heading heading = Heading::Usual;
    QString title;
    Axis x;
    Axis y;
    Marks marks = Marks::Usual;
    Layout layout = Layout::Usual;
    bool withoutScaleBars = false;

    /// Those that suit any figure, and so are worth remembering.
    void visitPage(FieldVisitor& visitor);
    /// Given a figure, only what suits it has a label.
    void visitFields(FieldVisitor& visitor, const Figure* figure = nullptr);

    /// Throws UsageError for what does not suit the figure.
    Figure applyTo(Figure figure, Job& job) const;

    bool operator==(const FigureStyle&) const = default;
};

} // namespace phasor
