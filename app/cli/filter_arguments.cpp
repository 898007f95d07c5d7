#include "app/cli/filter_arguments.h"

#include "app/recipe/recipe_file.h"

namespace phasor::cli {
namespace {

Frequency positiveFrequency(const QString& text) {
    Frequency frequency = parseFrequency(text);
    if (frequency.value <= 0)
        throw UsageError(Text::tr("'%1' must be above zero").arg(text));
    return frequency;
}

Shape parseNotch(const QString& text) {
    const QStringList parts = text.split(':');
    const QStringList centre = parts[0].split(',');
    if (parts.size() > 2 || centre.size() > 2)
        throw UsageError(Text::tr("'%1' is neither F[:WIDTH] nor FX,FY[:RADIUS]").arg(text));
    if (centre.size() == 1) {
        Notch notch;
        notch.frequency = parseFrequency(centre[0]);
        if (parts.size() == 2)
            notch.width = positiveFrequency(parts[1]);
        return notch;
    }
    Spot spot;
    spot.fx = parseFrequency(centre[0]);
    spot.fy = parseFrequency(centre[1]);
    if (parts.size() == 2)
        spot.radius = positiveFrequency(parts[1]);
    return spot;
}

} // namespace

Band parseBand(Band::Type type, const QString& text) {
    Band band{type};
    if (type == Band::Type::LowPass && text == "auto") {
        band.automatic = true;
    } else if (type == Band::Type::LowPass) {
        band.high = positiveFrequency(text);
    } else if (type == Band::Type::HighPass) {
        band.low = positiveFrequency(text);
    } else {
        const QStringList edges = text.split(':');
        if (edges.size() != 2)
            throw UsageError(Text::tr("'%1' is not a band. Give both edges, as LO:HI").arg(text));
        band.low = parseFrequency(edges[0]);
        band.high = parseFrequency(edges[1]);
        // In "1:2kHz" the bare edge could be 1 Hz or 1 kHz.
        if (band.low.unit.isEmpty() != band.high.unit.isEmpty() &&
            band.low.unit + band.high.unit != "Hz" && band.low.value * band.high.value != 0)
            throw UsageError(
                Text::tr("'%1' has a unit on one edge only. Give it on both").arg(text));
        if (band.low.unit == band.high.unit && !isPeriod(band.low.unit) &&
            band.low.value >= band.high.value)
            throw UsageError(Text::tr("in '%1', LO must be below HI").arg(text));
    }
    return band;
}

std::function<void(const QString&)> FilterArguments::addBand(Band::Type type) {
    return [this, type](const QString& text) { m_shapes.emplace_back(parseBand(type, text)); };
}

std::vector<Option> FilterArguments::options() {
    static constexpr const char* borders[] = {"auto", "periodic"};
    static constexpr const char* endings[] = {"pinned", "free"};
    static constexpr const char* orders[] = {"auto", "samples", "time", "arc_length"};
    static constexpr const char* colours[] = {"all", "luminance", "red", "green", "blue"};
    using Argument = const QString&;
    return {
        {"--lowpass", "F", "Keep frequencies below F; auto picks F from the noise floor",
         addBand(Band::Type::LowPass), false, true},
        {"--highpass", "F", "Keep frequencies above F", addBand(Band::Type::HighPass), false, true},
        {"--bandpass", "LO:HI", "Keep a band", addBand(Band::Type::BandPass), false, true},
        {"--bandstop", "LO:HI", "Remove a band", addBand(Band::Type::BandStop), false, true},
        {"--rolloff", "CURVE", "ideal, gaussian or butterworth:N (default butterworth:4)",
         [this](Argument text) { m_rolloff = parseRolloff(text); }},
        {"--border", "HOW", "auto (default) leaves no wrap-around; periodic is the plain DFT",
         [this](Argument text) { m_border = static_cast<Border>(choiceIndex(text, borders)); }},
        {"--notch", "WHERE", "F[:WIDTH] for a signal, FX,FY[:RADIUS] for an image; repeatable",
         [this](Argument text) { m_shapes.push_back(parseNotch(text)); }, false, true},
        flagOption("--remove-pattern", "Find and remove periodic patterns in an image",
                   m_removePattern),
        flagOption("--remove-hum", "Find and remove mains hum and its harmonics", m_removeHum),
        flagOption("--denoise", "Remove random noise, estimating its level", m_denoise),
        {"--denoise-strength", "X", "Denoise with X times the estimated level, up to 3",
         [this](Argument text) {
             m_denoiseStrength = positiveNumber(text);
             if (*m_denoiseStrength > 3)
                 throw UsageError(Text::tr("'%1' is above 3").arg(text));
         }},
        {"--colour", "WHICH", "Filter all channels (default), luminance, red, green or blue",
         [this](Argument text) {
             m_colour = static_cast<ImageSettings::Colour>(choiceIndex(text, colours));
         }},
        flagOption("--volume", "Transform a stack as one volume, not page by page", m_volume),
        flagOption("--open", "Treat all strokes as open", m_open),
        flagOption("--closed", "Treat all strokes as closed", m_closed),
        {"--ends", "HOW", "Open strokes' ends are pinned (default) or free",
         [this](Argument text) {
             m_ends = static_cast<StrokeSettings::Ends>(choiceIndex(text, endings));
         }},
        flagOption("--keep-corners", "Smooth strokes between their sharp corners", m_keepCorners),
        {"--order", "HOW", "Take strokes by samples, time or arc_length (default auto)",
         [this](Argument text) {
             m_order = static_cast<StrokeSettings::Order>(choiceIndex(text, orders));
         }},
        {"--recipe", "FILE", "Start from a saved recipe",
         [this](Argument text) { m_recipePath = text; }},
        {"--recipe-json", "TEXT", "Start from a recipe given as its JSON text",
         [this](Argument text) { m_recipeJson = text; }},
    };
}

FilterRequest FilterArguments::request(const ReadOptions& read) const {
    if (m_open && m_closed)
        throw UsageError(Text::tr("--open and --closed exclude each other"));
    if (!m_recipePath.isEmpty() && !m_recipeJson.isEmpty())
        throw UsageError(Text::tr("--recipe and --recipe-json exclude each other"));
    Recipe recipe = m_recipePath.isEmpty() ? Recipe() : readRecipe(m_recipePath);
    if (!m_recipeJson.isEmpty())
        recipe = parseRecipe(m_recipeJson.toUtf8());
    for (const Shape& shape : m_shapes)
        recipe.filters.push_back({shape});
    for (Filter& filter : recipe.filters)
        if (auto* band = std::get_if<Band>(&filter.shape))
            band->rolloff = m_rolloff.value_or(band->rolloff);
    recipe.border = m_border.value_or(recipe.border);
    recipe.denoise.enabled |= m_denoise || m_denoiseStrength.has_value();
    recipe.denoise.strength = m_denoiseStrength.value_or(recipe.denoise.strength);
    recipe.image.colour = m_colour.value_or(recipe.image.colour);
    recipe.image.volume |= m_volume;
    recipe.strokes.ends = m_ends.value_or(recipe.strokes.ends);
    recipe.strokes.order = m_order.value_or(recipe.strokes.order);
    recipe.strokes.keepCorners |= m_keepCorners;
    if (m_open || m_closed)
        recipe.strokes.closure =
            m_open ? StrokeSettings::Closure::Open : StrokeSettings::Closure::Closed;
    return {recipe, read, m_removePattern, m_removeHum, {}};
}

} // namespace phasor::cli
