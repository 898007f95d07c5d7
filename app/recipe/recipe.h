#pragma once

#include "app/recipe/band.h"
#include "app/recipe/image_recipe.h"
#include "app/recipe/signal_recipe.h"
#include "app/recipe/stroke_recipe.h"

namespace phasor {

namespace detail {
template <class... A, class... B>
std::variant<Band, A..., B...> joinShapes(std::variant<A...>, std::variant<B...>);
} // namespace detail

/// Every shape has a JSON `key`, a `title()` for lists, `visitFields()` and `operator==`.
using Shape = decltype(detail::joinShapes(SignalShapes(), ImageShapes()));

/// "pages 1, 3–5"
QString pagesText(const std::vector<double>& pages);

/// One row of the filter list. The gains of all enabled filters multiply.
struct Filter {
    Shape shape;
    bool enabled = true;
    bool inverted = false;     ///< keeps what the shape rejects, and the reverse
    double strength = 1;       ///< 0 changes nothing, 1 applies the shape in full
    std::vector<double> pages; ///< those of a stack that it acts on, counted from 1; none means all

    /// The gain after `inverted` and `strength`, given the shape's own.
    double finish(double gain) const { return 1 - strength * (inverted ? gain : 1 - gain); }
    QString title() const;
    bool appliesTo(Kind kind) const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Filter&) const = default;
};

enum class Border { Auto, Periodic };

struct Denoise {
    bool enabled = false;
    double strength = 1; ///< a multiple of the estimated noise level

    void visitFields(FieldVisitor& visitor);
    bool operator==(const Denoise&) const = default;
};

/// All that is done to a source: result = applyRecipe(recipe, source).
struct Recipe {
    std::vector<Filter> filters;
    Border border = Border::Auto;
    Denoise denoise;
    SignalSettings signal;
    ImageSettings image;
    StrokeSettings strokes;

    /// True when the result is the source itself.
    bool changesNothing() const;
    /// With the filters for other pages switched off; `page` is counted from 0.
    Recipe forPage(int page) const;
    /// The settings that bear on one kind of data, for a form.
    void visitSettings(FieldVisitor& visitor, Kind kind);
    void visitBorder(FieldVisitor& visitor);
    bool operator==(const Recipe&) const = default;
};

} // namespace phasor
