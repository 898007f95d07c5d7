#include "app/examples/examples.h"

#include "app/data/error.h"

#include <numbers>
#include <random>

namespace phasor {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

Data makeFlower() {
    std::mt19937 random(1);
    std::normal_distribution<double> jitter(0, 1.7);
    Strokes drawing;
    // `curve` runs from 0 to 1.
    const auto draw = [&](int count, bool closed, const std::function<Point(double)>& curve) {
        Stroke& stroke = drawing.strokes.emplace_back(Stroke{.closed = closed});
        for (int index = 0; index < count; ++index)
            stroke.points.push_back(curve(index / (closed ? count : count - 1.0)) +
                                    Point{jitter(random), jitter(random)});
    };
    const Point head{300, 170};
    draw(360, true, [&](double u) {
        return head + std::polar(98 + 38 * std::cos(7 * fullTurn * u), fullTurn * u + 0.22);
    });
    draw(130, false, [&](double u) { return head + std::polar(8 + 34 * u, 2.2 * fullTurn * u); });
    const auto stem = [&](double u) {
        return head + Point{-26 * std::sin(0.8 * fullTurn * u), 64 + 290 * u};
    };
    draw(100, false, stem);
    for (const auto& leaf : {std::pair(0.55, -0.55), std::pair(0.72, 3.75)})
        draw(120, true, [&](double u) {
            const double along = (1 - std::cos(fullTurn * u)) / 2;
            const double across = 36 * std::sin(fullTurn * u) * std::sin(fullTurn * u / 2 + 0.25);
            return stem(leaf.first) + Point{140 * along, across} * std::polar(1.0, leaf.second);
        });
    draw(300, false, [&](double u) {
        return Point{60 + 480 * u, 552} + std::polar(24.0, -7 * fullTurn * u + fullTurn / 4);
    });
    return drawing;
}

} // namespace

Example strokeExample() {
    return {"stroke",
            Text::tr("Flower"),
            Text::tr("A drawing by a shaky hand"),
            Text::tr("The shake is the flat floor of the spectrum, and the drawing is the peak in "
                     "its middle. "
                     "Drag the cut-off, or draw a line of your own."),
            makeFlower,
            // What startingRecipe() gives, without making the drawing for it.
            {.filters = {{Band{.high = {61, "px"}, .automatic = true}}}}};
}

} // namespace phasor
