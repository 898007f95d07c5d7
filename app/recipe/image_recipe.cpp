#include "app/recipe/image_recipe.h"

#include "app/data/error.h"
#include "app/data/numbers.h"

#include <cmath>
#include <numbers>

namespace phasor {
namespace {

constexpr std::size_t numbersPerDab = 5;

constexpr Field softnessField{"softness",
                              PHASOR_LABEL("Softness"),
                              PHASOR_LABEL("A soft edge rings less; a hard one spares more"),
                              0,
                              1,
                              "%"};
constexpr Field radiusField{"radius", PHASOR_LABEL("Radius"),
                            PHASOR_LABEL("Where half gets through"), 0};
constexpr Field surroundField{"to_surround", PHASOR_LABEL("Lower to surroundings"),
                              PHASOR_LABEL("Bring the peak down to the level around it, not to "
                                           "zero, which keeps more texture")};
constexpr Field angleField{"angle",
                           PHASOR_LABEL("Angle"),
                           PHASOR_LABEL("0° removes upright stripes, and 90° level ones"),
                           0,
                           180,
                           "°"};
constexpr Field fromField{"from", PHASOR_LABEL("From"),
                          PHASOR_LABEL("Lower frequencies, the broad shading, are spared"), 0};

} // namespace

QString Spot::title() const {
    if (fx.unit != fy.unit || (fx.unit != "/px" && !fx.unit.isEmpty()) ||
        (fx.value == 0 && fy.value == 0))
        return Text::tr("Notch %1, %2").arg(displayText(fx), displayText(fy));
    const double degrees = std::atan2(-fy.value, fx.value) * 180 / std::numbers::pi;
    return Text::tr("Notch %1 px at %2°")
        .arg(roundedNumber(1 / std::hypot(fx.value, fy.value), 3))
        .arg((std::lround(degrees) + 180) % 180);
}

void Spot::visitFields(FieldVisitor& visitor) {
    visitor.visit({"fx", PHASOR_LABEL("Across"), PHASOR_LABEL("The frequency along x")}, fx);
    visitor.visit({"fy", PHASOR_LABEL("Down"), PHASOR_LABEL("The frequency along y")}, fy);
    visitor.visit(radiusField, radius);
    visitor.visit(softnessField, softness);
    visitor.visit(surroundField, toSurround);
}

QString Wedge::title() const {
    return Text::tr("Wedge at %1°").arg(roundedNumber(angle, 3));
}

void Wedge::visitFields(FieldVisitor& visitor) {
    visitor.visit(angleField, angle);
    visitor.visit({"opening", PHASOR_LABEL("Opening"),
                   PHASOR_LABEL("How much the direction of the stripes varies"), 0.1, 180, "°"},
                  opening);
    visitor.visit(fromField, from);
    visitor.visit(softnessField, softness);
}

QString Line::title() const {
    return Text::tr("Line at %1°").arg(roundedNumber(angle, 3));
}

void Line::visitFields(FieldVisitor& visitor) {
    visitor.visit(angleField, angle);
    visitor.visit({"half_width", PHASOR_LABEL("Half width"),
                   PHASOR_LABEL("A wider line also removes shorter stripes"), 0},
                  halfWidth);
    visitor.visit(fromField, from);
    visitor.visit(softnessField, softness);
}

QString Lattice::title() const {
    if (ax.unit != "/px" || ay.unit != "/px" || (ax.value == 0 && ay.value == 0))
        return Text::tr("Lattice");
    return Text::tr("Lattice %1 px").arg(roundedNumber(1 / std::hypot(ax.value, ay.value), 3));
}

void Lattice::visitFields(FieldVisitor& visitor) {
    const char* first = PHASOR_LABEL("The peak that sets the lattice's first direction");
    const char* second = PHASOR_LABEL("The peak that sets the second direction; 0, 0 for none");
    visitor.visit({"ax", PHASOR_LABEL("A across"), first}, ax);
    visitor.visit({"ay", PHASOR_LABEL("A down"), first}, ay);
    visitor.visit({"bx", PHASOR_LABEL("B across"), second}, bx);
    visitor.visit({"by", PHASOR_LABEL("B down"), second}, by);
    visitor.visit(radiusField, radius);
    visitor.visit({"orders", PHASOR_LABEL("Orders"),
                   PHASOR_LABEL("How many harmonics are removed in each direction"), 1, maxOrders},
                  orders);
    visitor.visit(softnessField, softness);
    visitor.visit(surroundField, toSurround);
}

void Painting::add(const Dab& dab) {
    numbers.insert(numbers.end(),
                   {dab.x0, dab.y0, dab.x1, dab.y1, dab.erases ? -dab.radius : dab.radius});
}

std::vector<Dab> Painting::dabs() const {
    if (numbers.size() % numbersPerDab != 0)
        throw Error(Text::tr("a brush's \"dabs\" must hold five numbers each: x0, y0, x1, y1 and "
                             "the radius"));
    std::vector<Dab> list;
    for (std::size_t i = 0; i < numbers.size(); i += numbersPerDab) {
        const double* dab = &numbers[i];
        list.push_back({dab[0], dab[1], dab[2], dab[3], std::abs(dab[4]), dab[4] < 0});
    }
    return list;
}

void Painting::visitFields(FieldVisitor& visitor) {
    visitor.visit({"dabs"}, numbers);
    visitor.visit(softnessField, softness);
}

QString Brush::title() const {
    return Text::tr("Brush");
}

QString Protect::title() const {
    return Text::tr("Protected area");
}

void ImageSettings::visitFields(FieldVisitor& visitor) {
    // Without labels: the image workspace offers these only where the image has colour or pages.
    visitor.visit({"colour"}, colour, colours);
    visitor.visit({"volume"}, volume);
}

} // namespace phasor
