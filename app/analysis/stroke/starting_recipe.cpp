#include "app/analysis/stroke/starting_recipe.h"

#include "app/data/numbers.h"
#include "app/data/polyline.h"

namespace phasor {

Recipe startingRecipe(const Strokes& strokes) {
    double largest = 0;
    for (const Stroke& stroke : strokes.strokes)
        largest = std::max(largest, Bounds::of(stroke.points).diagonal());
    const double period = asShown(largest / 8, 2);
    return {.filters = {{Band{.high = {period > 0 ? period : 40, "px"}, .automatic = true}}}};
}

} // namespace phasor
