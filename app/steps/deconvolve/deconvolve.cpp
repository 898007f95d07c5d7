#include "app/steps/deconvolve/deconvolve.h"

#include "app/data/numbers.h"
#include "app/measure/image/rasters.h"
#include "app/steps/deconvolve/wiener.h"

namespace phasor {
namespace {

constexpr double largestBlur = 500;
constexpr Choice blurForms[] = {{"gaussian", PHASOR_LABEL("Gaussian: soft")},
                                {"disc", PHASOR_LABEL("Disc: out of focus")},
                                {"motion", PHASOR_LABEL("Motion: a streak")},
                                {"measured", PHASOR_LABEL("Measured")}};

Blur blurOf(const Deconvolve& step) {
    using Form = Deconvolve::Form;
    if (step.form != Form::Measured) {
        if (!(step.size > 0 && step.size <= largestBlur))
            throw UsageError("a blur's size must be above 0 and at most %1 pixels", largestBlur);
        return step.form == Form::Gaussian ? Blur::gaussian(step.size)
               : step.form == Form::Disc   ? Blur::disc(step.size)
                                           : Blur::motion(step.size, step.angle);
    }
    if (step.weights.empty() || step.weights.size() % step.columns != 0)
        throw Error("a measured blur needs a picture of one point, in whole rows");
    Raster weights(step.columns, static_cast<int>(step.weights.size()) / step.columns);
    std::copy(step.weights.begin(), step.weights.end(), weights.values.begin());
    return Blur::of(std::move(weights));
}

} // namespace

Deconvolve Deconvolve::measured(const Image& point) {
    Progress quiet;
    Raster luma = lumaRaster(point, 0, quiet);
    scaleToUnitSum(luma);
    return {.form = Form::Measured,
            .weights = {luma.values.begin(), luma.values.end()},
            .columns = luma.width};
}

Deconvolve Deconvolve::parse(const QString& text, const ImageReader& read) {
    const QStringList parts = text.toLower().replace("disk", "disc").split(':');
    const auto form = static_cast<Form>(
        std::find_if(blurForms, blurForms + 3,
                     [&](const Choice& one) { return parts.front() == one.key; }) -
        blurForms);
    if (form == Form::Measured) {
        try {
            return measured(read(text));
        } catch (const Error& error) {
            throw Error("%1. A kernel is gaussian:SIGMA, disc:RADIUS, motion:LENGTH[:DEGREES] or a "
                        "picture of one point",
                        messageOf(error).startsWith(text) ? messageOf(error)
                                                          : text + ": " + messageOf(error));
        }
    }
    const auto size = parseNumber(parts.value(1));
    const auto degrees = parseNumber(parts.value(2, "0"));
    if (!size || !degrees || parts.size() > (form == Form::Motion ? 3 : 2))
        throw UsageError("'%1' is not a kernel. Give gaussian:SIGMA, disc:RADIUS, "
                         "motion:LENGTH[:DEGREES] or a file",
                         text);
    Deconvolve step{form, *size, *degrees - 180 * std::floor(*degrees / 180)};
    blurOf(step);
    return step;
}

QString Deconvolve::optionText() const {
    return blurForms[static_cast<int>(form)].key + (':' + exactNumber(size)) +
           (form == Form::Motion ? ':' + exactNumber(angle) : "");
}

Image Deconvolve::run(const Image& image, const StepContext& context, Job& job) const {
    return deconvolve(image, blurOf(*this),
                      {smoothing, context.border == Border::Periodic, context.preview ? 4U : 100U},
                      job);
}

int Deconvolve::reach() const {
    const Raster spread = blurOf(*this).weights;
    return std::min(2 * std::max(spread.width, spread.height), 128);
}

QString Deconvolve::title() const {
    return form == Form::Measured
               ? Text::tr("Deconvolve, measured")
               : Text::tr("Deconvolve, %1 %2 px", blurForms[static_cast<int>(form)].key,
                          roundedNumber(size, 3));
}

void Deconvolve::visitFields(FieldVisitor& visitor) {
    const char* const sizes[] = {PHASOR_LABEL("Sigma"), PHASOR_LABEL("Radius"),
                                 PHASOR_LABEL("Length")};
    visitor.visit({"weights"}, weights);
    if (!weights.empty())
        visitor.visit({.key = "columns", .min = 1}, columns);
    visitor.visit({"blur", PHASOR_LABEL("Blur"), PHASOR_LABEL("What the blur made of each point")},
                  form, std::span(blurForms).first(weights.empty() ? 3 : 4));
    if (form != Form::Measured)
        visitor.visit({"size", sizes[static_cast<int>(form)],
                       PHASOR_LABEL("Raise it until edges are crisp, and stop before they ring"),
                       0.01, largestBlur, "px"},
                      size);
    if (form == Form::Motion)
        visitor.visit({"angle", PHASOR_LABEL("Angle"), PHASOR_LABEL("0° is level, and 90° upright"),
                       0, 180, "°"},
                      angle);
    visitor.visit(
        {"smoothing", PHASOR_LABEL("Smoothing"),
         PHASOR_LABEL(
             "100% suits the noise that was estimated. Raise it against grain and ringing"),
         0.001, 1000, "%"},
        smoothing);
}

} // namespace phasor
