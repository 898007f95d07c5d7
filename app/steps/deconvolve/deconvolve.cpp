#include "app/steps/deconvolve/deconvolve.h"

#include "app/data/numbers.h"
#include "app/measure/image/neighbourhoods.h"
#include "app/measure/image/rasters.h"
#include "app/steps/deconvolve/richardson_lucy.h"
#include "app/steps/deconvolve/wiener.h"
#include "app/steps/mask/image/planes.h"

namespace phasor {
namespace {

constexpr double largestBlur = 500;
constexpr double deepestBlur = 50;
constexpr Choice blurForms[] = {{"gaussian", PHASOR_LABEL("Gaussian: soft")},
                                {"disc", PHASOR_LABEL("Disc: out of focus")},
                                {"motion", PHASOR_LABEL("Motion: a streak")},
                                {"measured", PHASOR_LABEL("Measured")}};

Blur blurOf(const Deconvolve& step) {
    using Form = Deconvolve::Form;
    if (step.form != Form::Measured) {
        if (!(step.size > 0 && step.size <= largestBlur))
            throw UsageError("a blur's size must be above 0 and at most %1 pixels", largestBlur);
        if (step.form == Form::Gaussian && step.depth > 0)
            return Blur::gaussian(step.size).spreadThrough(step.depth);
        return step.form == Form::Gaussian ? Blur::gaussian(step.size)
               : step.form == Form::Disc   ? Blur::disc(step.size)
                                           : Blur::motion(step.size, step.angle);
    }
    if (step.weights.empty() ||
        step.weights.size() % (std::size_t{1} * step.columns * step.slices) != 0)
        throw Error("a measured blur needs a picture of one point, in whole rows");
    Raster weights(step.columns, static_cast<int>(step.weights.size()) / step.columns);
    std::copy(step.weights.begin(), step.weights.end(), weights.values.begin());
    return Blur::of(std::move(weights), step.slices);
}

/// One channel of some pages, which follow each other downwards.
Raster stacked(const Image& image, Pages pages, std::optional<int> channel, Progress& progress) {
    Raster all(image.width, image.height * pages.count);
    for (int index = 0; index < pages.count; ++index) {
        const Raster one = channel ? channelRaster(image, pages[index], *channel, progress)
                                   : lumaRaster(image, pages[index], progress);
        all.origin = index == 0 ? one.origin : all.origin;
        all.array().middleRows(Eigen::Index{index} * image.height, image.height) =
            one.array() + static_cast<float>(one.origin - all.origin);
    }
    return all;
}

/// A bead is photographed on a camera's offset, which is no part of the blur.
void removeOffset(Raster& point) {
    const float low = sampledQuantile(point.array(), 0.1);
    const float middle = sampledQuantile(point.array(), 0.4);
    const double level = point.origin + middle;
    if (point.width >= 9 && level > 2 * (middle - low) &&
        point.array().maxCoeff() - middle > 20 * (middle - low) &&
        point.array().maxCoeff() > middle) {
        point.array() = (point.array() > 3 * middle - 2 * low).select(point.array() - middle, 0);
        point.origin = 0;
    }
}

Image deconvolved(const Image& image, const Deconvolve& step, const StepContext& context,
                  Job& job) {
    const Blur blur = blurOf(step);
    const DeconvolveOptions options{step.smoothing, context.border == Border::Periodic,
                                    context.preview ? 4U : 100U};
    const bool isDeep = blur.slices > 1;
    if (isDeep && pagesWith(0, image, {.volume = true}).count == 1)
        throw Error("this blur runs through Z, and the picture is not a stack along Z");

    std::map<std::pair<int, int>, Raster> volumes; // by first page and channel, until used up
    return mappedChannels(image, job, [&](int page, int channel, Job& own) {
        const Pages pages = pagesWith(page, image, {.volume = isDeep});
        Raster& volume = volumes[{pages.first, channel}];
        if (page == pages.first) {
            // One method serves all the pages along Z.
            const Pages stack = pagesWith(page, image, {.volume = true});
            const bool countsPhotons =
                isDeep || step.method == Deconvolve::Method::RichardsonLucy ||
                (step.method == Deconvolve::Method::Automatic &&
                 isPhotonLimited(lumaRaster(image, stack[stack.count / 2], own)));
            volume = stacked(image, pages, channel, own);
            volume = countsPhotons ? richardsonLucy(volume, pages.count, blur, options, own)
                                   : wienerFiltered(volume, blur, options, own);
        }
        Raster slice = croppedRaster(
            volume, {0, pages.indexOf(page) * image.height, image.width, image.height});
        if (page == pages[pages.count - 1])
            volume = {};
        return slice;
    });
}

} // namespace

Deconvolve Deconvolve::measured(const Image& point) {
    Progress quiet;
    const Pages pages = pagesWith(0, point, {.volume = true});
    Raster luma = stacked(point, pages, std::nullopt, quiet);
    removeOffset(luma);
    scaleToUnitSum(luma);
    return {.form = Form::Measured,
            .weights = {luma.values.begin(), luma.values.end()},
            .columns = luma.width,
            .slices = pages.count};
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
    const auto second = parseNumber(parts.value(2, "0"));
    if (!size || !second || parts.size() > (form == Form::Disc ? 2 : 3) ||
        (form == Form::Gaussian && !(*second >= 0 && *second <= deepestBlur)))
        throw UsageError("'%1' is not a kernel. Give gaussian:SIGMA[:SIGMA_Z], disc:RADIUS, "
                         "motion:LENGTH[:DEGREES] or a file",
                         text);
    Deconvolve step{form, *size};
    if (form == Form::Motion)
        step.angle = *second - 180 * std::floor(*second / 180);
    else
        step.depth = *second;
    blurOf(step);
    return step;
}

QString Deconvolve::optionText() const {
    return blurForms[static_cast<int>(form)].key + (':' + exactNumber(size)) +
           (form == Form::Motion ? ':' + exactNumber(angle)
            : depth > 0          ? ':' + exactNumber(depth)
                                 : "");
}

Image Deconvolve::run(const Image& image, const StepContext& context, Job& job) const {
    const auto sharpen = [&](const Image& part) { return deconvolved(part, *this, context, job); };
    return context.border == Border::Periodic ? sharpen(image) : insideFrame(image, sharpen);
}

int Deconvolve::reach() const {
    const Blur blur = blurOf(*this);
    return blur.slices > 1 ? -1
                           : std::min(2 * std::max(blur.weights.width, blur.weights.height), 128);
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
    if (!weights.empty()) {
        visitor.visit({.key = "columns", .min = 1}, columns);
        visitor.visit({.key = "slices", .min = 1}, slices);
    }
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
    if (form == Form::Gaussian)
        visitor.visit({"depth", PHASOR_LABEL("Sigma in Z"),
                       PHASOR_LABEL("For a stack. At 0, each page is sharpened by itself"), 0,
                       deepestBlur, "slices"},
                      depth);
    static constexpr Choice methods[] = {{"auto", PHASOR_LABEL("Automatic")},
                                         {"wiener", PHASOR_LABEL("Wiener")},
                                         {"richardson-lucy", PHASOR_LABEL("Richardson-Lucy")}};
    const bool isFlat = form == Form::Measured ? slices == 1 : form != Form::Gaussian || depth == 0;
    visitor.visit(
        {"method", isFlat ? PHASOR_LABEL("Method") : nullptr,
         PHASOR_LABEL("Richardson-Lucy suits faint light on a dark field, and Wiener all else")},
        method, methods);
    visitor.visit(
        {"smoothing", PHASOR_LABEL("Smoothing"),
         PHASOR_LABEL(
             "100% suits the noise that was estimated. Raise it against grain and ringing"),
         0.001, 1000, "%"},
        smoothing);
}

} // namespace phasor
