#include "app/steps/mask/image_shapes.h"

#include "app/data/numbers.h"
#include "app/steps/own_units.h"

namespace phasor {
namespace {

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

QString ImageNotch::title() const {
    return Text::tr("Notch %1", spacingText(fx, fy));
}

void ImageNotch::visitFields(FieldVisitor& visitor) {
    visitor.visit({"fx", PHASOR_LABEL("Across"), PHASOR_LABEL("The frequency along x")}, fx);
    visitor.visit({"fy", PHASOR_LABEL("Down"), PHASOR_LABEL("The frequency along y")}, fy);
    visitor.visit(radiusField, radius);
    visitor.visit(softnessField, softness);
    visitor.visit(surroundField, toSurround);
}

QString Wedge::title() const {
    return Text::tr("Wedge at %1°", roundedNumber(angle, 3));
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
    return Text::tr("Line at %1°", roundedNumber(angle, 3));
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
    return Text::tr("Lattice %1", spacingText(ax, ay));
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

void Brush::visitFields(FieldVisitor& visitor) {
    visitor.visit({"dabs"}, numbers);
    visitor.visit(softnessField, softness);
}

QString Brush::title() const {
    return Text::tr("Brush");
}

void ImageSettings::visitFields(FieldVisitor& visitor, const ImageInfo* image) {
    static constexpr Choice colours[] = {
        {"all", PHASOR_LABEL("All channels")},   {"luminance", PHASOR_LABEL("Luminance only")},
        {"chroma", PHASOR_LABEL("Chroma only")}, {"red", PHASOR_LABEL("Red only")},
        {"green", PHASOR_LABEL("Green only")},   {"blue", PHASOR_LABEL("Blue only")}};
    visitor.visit(
        {.key = "colour",
         .label =
             image != nullptr && image->colourChannels() > 1 ? PHASOR_LABEL("Colour") : nullptr,
         .tip = PHASOR_LABEL("What the steps change. Luminance leaves the hues as they are, and "
                             "chroma the brightness, which suits coloured moire"),
         .option = "colour"},
        colour, colours);
    visitor.visit({.key = "volume",
                   .label = image != nullptr && image->pages > 1 &&
                                    (image->axes.empty() ||
                                     std::ranges::count(image->axes, 'Z', &StackAxis::name) > 0)
                                ? PHASOR_LABEL("Transform in 3D")
                                : nullptr,
                   .tip = PHASOR_LABEL(
                       "Treat the pages along Z as one volume, in which pass bands are spheres"),
                   .option = "volume"},
                  volume);
}

} // namespace phasor
