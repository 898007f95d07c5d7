#include "app/steps/checks.h"

#include "app/steps/mask/image/image_mask.h"

namespace phasor {
namespace {

void forEachFrequency(const FieldWalk& walk, const std::function<void(Frequency&)>& body) {
    FieldVisitor::forEachLeaf(walk, [&](const Field&, const FieldRef& value) {
        if (auto* const* frequency = std::get_if<Frequency*>(&value))
            body(**frequency);
    });
}

void checkScopeFits(const Scope& scope, const QString& owner, const Data& data) {
    const auto* signal = std::get_if<Signal>(&data);
    const auto* image = std::get_if<Image>(&data);
    const auto* drawing = std::get_if<Strokes>(&data);
    const auto holds = [](const std::vector<double>& list, std::size_t count) {
        return std::ranges::all_of(list, [&](double number) {
            return number >= 1 && number <= static_cast<double>(count);
        });
    };
    const auto missesPicture = [&](const Protection& area) {
        const std::vector<double>& box = area.rectangle;
        return area.enabled &&
               (image == nullptr ||
                (box.size() == 4 &&
                 !QRectF(box[0], box[1], box[2], box[3]).intersects(image->rectangle())));
    };
    if (!holds(scope.pages, image != nullptr ? image->pages : 0) ||
        !holds(scope.channels, signal != nullptr ? signal->channels.size() : 0) ||
        !holds(scope.strokes, drawing != nullptr ? drawing->strokes.size() : 0) ||
        (signal == nullptr && (scope.start || scope.end)) ||
        std::ranges::any_of(scope.protections, missesPicture) || !scope.within({}, data))
        throw Error("%1 is for %2, which this file lacks", owner, scope.text());
}

void checkCropsFit(const Recipe& recipe, const Image& image) {
    for (const Step& step : recipe.steps)
        if (const Crop* crop = step.as<Crop>();
            crop != nullptr && step.enabled &&
            (crop->width > image.width - crop->x || crop->height > image.height - crop->y))
            throw Error("the crop %1 reaches outside the picture, which is %2 × %3 px",
                        crop->optionText(), image.width, image.height);
    if (keptBy(recipe.steps, image.rectangle()).isEmpty())
        throw Error("the crops have no pixel in common");
}

/// In the native unit. Strokes have none, as they are resampled.
double highestFrequencyIn(const Data& data, const Recipe& recipe) {
    if (const auto* image = std::get_if<Image>(&data))
        return 0.5 * std::hypot(1.0, 1.0, recipe.image.volume ? 1 / spacingOf(*image).slices : 0);
    return kindOf(data) == Kind::Signal ? Sampling::of(data).nyquist() : INFINITY;
}

void checkBandFits(const Step& filter, const Sampling& sampling, double highest) {
    const auto& band = std::get<Band>(filter.action);
    const BandGain gain(band, sampling);
    if (band.hasTwoEdges() && gain.low < 0 && !sampling.isSigned())
        throw Error("'%1' has a negative edge, but only a complex signal has negative frequencies",
                    filter.title());
    const bool keepsBand = (band.type == Band::Type::BandStop) == filter.inverted;
    if (band.usesLow() && keepsBand && (gain.low > highest || gain.high < -highest))
        throw Error("'%1' would leave nothing: the highest frequency in the data is %2",
                    filter.title(), displayText(sampling.express(highest)));
}

} // namespace

void checkBareFrequencies(const Recipe& recipe, const Data& data) {
    const Sampling sampling = Sampling::of(data);
    const bool isImage = kindOf(data) == Kind::Image;
    if (!isImage && sampling.nativeUnit() != "/sample")
        return;
    // Up to 1, a frequency may be meant as an alias, or to reach into the spectrum's corners.
    const auto check = [&](const Frequency& frequency) {
        if (!frequency.unit.isEmpty() || std::abs(frequency.value) <= 1)
            return;
        throw Error((isImage ? Text::tr("a bare %1 is in cycles per pixel, and no picture holds "
                                        "more than 0.5. For a period of %1 pixels, write %1px")
                             : Text::tr("the file gives no sample rate, so a bare %1 is in cycles "
                                        "per sample, and no signal holds more than 0.5. Give "
                                        "--rate, or write %1samples for a period"))
                        .arg(exactText(frequency)));
    };
    for (Step step : recipe.rows())
        if (step.enabled)
            forEachFrequency([&](FieldVisitor& visitor) { step.visitSettings(visitor); }, check);
}

void checkRecipeFits(const Recipe& recipe, const Data& data) {
    const Kind kind = kindOf(data);
    const Sampling sampling = Sampling::of(data);
    checkScopeFits(recipe.scope, Text::tr("the recipe"), data);
    for (Step& step : recipe.rows()) {
        if (!step.enabled)
            continue;
        if (!step.appliesTo(kind))
            throw Error(
                Text::tr("the step '%1' does not apply to %2 data", step.title(), kindName(kind)) +
                (step.as<Denoise>() != nullptr
                     ? Text::tr(". Use an automatic low-pass (--lowpass auto)")
                     : ""));
        if (std::ranges::any_of(step.parts, [](const Step& part) {
                return part.finds() || part.as<Denoise>() != nullptr ||
                       !infoOf(part.action).blends ||
                       (part.runs() && part.as<Level>() == nullptr && part.as<Mains>() == nullptr);
            }))
            throw Error("the parts of '%1' can only be masks, waves, levels and hum", step.title());
        forEachFrequency([&](FieldVisitor& visitor) { step.visitSettings(visitor); },
                         [&](const Frequency& frequency) { sampling.toNative(frequency); });
        if (step.scope != Scope())
            checkScopeFits(step.scope, Text::tr("the step '%1'", Step{step.action}.title()), data);
        if (!step.scope.within(recipe.scope, data))
            throw Error("the step '%1' lies outside the recipe's scope, %2", step.title(),
                        recipe.scope.text());
        if (step.as<Band>() != nullptr)
            checkBandFits(step, sampling, highestFrequencyIn(data, recipe));
    }
    if (const auto* image = std::get_if<Image>(&data))
        checkCropsFit(recipe, *image);
    if (const auto* signal = std::get_if<Signal>(&data);
        signal != nullptr && signal->length() > 0 && keptBy(recipe.steps, *signal).size() == 0)
        throw Error("the crop leaves none of the signal");
}

Recipe withExplicitUnits(Recipe recipe, const Sampling& sampling) {
    forEachFrequency(walkOf(recipe), [&](Frequency& frequency) {
        if (frequency.unit.isEmpty())
            frequency.unit = sampling.nativeUnit();
    });
    return recipe;
}

} // namespace phasor
