#include "app/analysis/apply.h"

#include "app/analysis/image/export_image_spectrum.h"
#include "app/analysis/image/filter/filter_image.h"
#include "app/analysis/image/filter/recipe_mask.h"
#include "app/analysis/signal/export_signal_spectrum.h"
#include "app/analysis/signal/filter_signal.h"
#include "app/analysis/stroke/export_stroke_spectrum.h"
#include "app/analysis/stroke/filter_strokes.h"
#include "app/recipe/frequencies.h"

#include <cmath>

namespace phasor {
namespace {

/// In the native unit. Strokes have none, as they are resampled.
double highestFrequencyIn(const Data& data, const Recipe& recipe) {
    if (const auto* image = std::get_if<Image>(&data))
        return 0.5 * std::hypot(1.0, 1.0, recipe.image.volume ? 1 / spacingOf(*image).slices : 0);
    return kindOf(data) == Kind::Signal ? Sampling::of(data).nyquist() : INFINITY;
}

void checkBandFits(const Filter& filter, const Sampling& sampling, double highest) {
    const auto& band = std::get<Band>(filter.shape);
    const BandGain gain(band, sampling);
    if (band.hasTwoEdges() && gain.low < 0 && !sampling.isSigned())
        throw Error(Text::tr("'%1' has a negative edge, but only a complex signal has negative "
                             "frequencies")
                        .arg(filter.title()));
    const bool keepsBand = (band.type == Band::Type::BandStop) == filter.inverted;
    if (band.usesLow() && keepsBand && (gain.low > highest || gain.high < -highest))
        throw Error(Text::tr("'%1' would leave nothing: the highest frequency in the data is %2")
                        .arg(filter.title(), displayText(sampling.express(highest))));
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
    for (Filter filter : recipe.filters)
        if (filter.enabled)
            forEachFrequency(filter, check);
}

void checkRecipeFits(const Recipe& recipe, const Data& data) {
    const Kind kind = kindOf(data);
    const Sampling sampling = Sampling::of(data);
    for (Filter filter : recipe.filters) {
        if (!filter.enabled)
            continue;
        if (!filter.appliesTo(kind))
            throw Error(Text::tr("the filter '%1' does not apply to %2 data")
                            .arg(filter.title(), kindName(kind)));
        forEachFrequency(filter, [&](const Frequency& frequency) { sampling.toNative(frequency); });
        const auto* image = std::get_if<Image>(&data);
        for (const double page : filter.pages)
            if (image == nullptr || page < 1 || page > image->pages)
                throw Error(Text::tr("the filter '%1' is for a page that this file lacks")
                                .arg(filter.title()));
        if (std::holds_alternative<Band>(filter.shape))
            checkBandFits(filter, sampling, highestFrequencyIn(data, recipe));
    }
    if (recipe.denoise.enabled && kind == Kind::Strokes)
        throw Error(Text::tr("Denoise does not apply to strokes. Use an automatic low-pass "
                             "(--lowpass auto)"));
}

Data applyRecipe(const Recipe& recipe, const Data& data, Job& job) {
    checkRecipeFits(recipe, data);
    if (const auto* image = std::get_if<Image>(&data))
        return filterImage(recipe, *image, job);
    if (const auto* signal = std::get_if<Signal>(&data))
        return filterSignal(recipe, *signal, job);
    return filterStrokes(recipe, std::get<Strokes>(data), job);
}

void writeSpectrum(const Data& data, const SpectrumOptions& options, const QString& path,
                   Job& job) {
    std::visit([&](const auto& held) { exportSpectrum(held, options, path, job); }, data);
}

} // namespace phasor
