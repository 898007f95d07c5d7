#include "app/analysis/apply.h"

#include "app/analysis/image/export_image_spectrum.h"
#include "app/analysis/image/filter/filter_image.h"
#include "app/analysis/signal/export_signal_spectrum.h"
#include "app/analysis/signal/filter_signal.h"
#include "app/analysis/stroke/export_stroke_spectrum.h"
#include "app/analysis/stroke/filter_strokes.h"
#include "app/recipe/frequencies.h"

namespace phasor {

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
