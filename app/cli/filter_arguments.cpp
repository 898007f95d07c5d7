#include "app/cli/filter_arguments.h"

#include "app/formats/read.h"

namespace phasor::cli {
namespace {

Action parseNotch(const QString& text) {
    const QStringList parts = text.split(':');
    const QStringList centre = parts[0].split(',');
    if (parts.size() > 2 || centre.size() > 2)
        throw UsageError("'%1' is neither F[:WIDTH] nor FX,FY[:RADIUS]", text);
    if (centre.size() == 1) {
        Notch notch;
        notch.frequency = parseFrequency(centre[0]);
        if (parts.size() == 2)
            notch.width = positiveFrequency(parts[1]);
        return notch;
    }
    ImageNotch spot;
    spot.fx = parseFrequency(centre[0]);
    spot.fy = parseFrequency(centre[1]);
    if (parts.size() == 2)
        spot.radius = positiveFrequency(parts[1]);
    return spot;
}

FieldWalk settingsOf(Recipe& recipe) {
    return [&recipe](FieldVisitor& visitor) { recipe.visitSettings(visitor); };
}

} // namespace

void FilterArguments::addStepOptions(std::vector<Option>& options) {
    const auto adding = [this](const std::function<Action(const QString&)>& parse) {
        return [this, parse](const QString& text) {
            m_steps.emplace_back([action = parse(text)](const ImageReader&) { return action; });
        };
    };
    const auto band = [&](Band::Type type) {
        return adding([type](const QString& text) { return parseBand(type, text); });
    };
    options = {
        {"--lowpass", "F", "Keep frequencies below F; auto picks F from the noise floor",
         band(Band::Type::LowPass), false, true},
        {"--highpass", "F", "Keep frequencies above F", band(Band::Type::HighPass), false, true},
        {"--bandpass", "LO:HI", "Keep a band", band(Band::Type::BandPass), false, true},
        {"--bandstop", "LO:HI", "Remove a band", band(Band::Type::BandStop), false, true},
        {"--notch", "WHERE", "F[:WIDTH] for a signal, FX,FY[:RADIUS] for an image; repeatable",
         adding(parseNotch), false, true}};
    for (const Action& action : oneOfEach<Action>()) {
        const StepInfo& info = infoOf(action);
        const auto take = [this, &action](const QString& text) {
            m_steps.emplace_back([&action, text](const ImageReader& read) {
                return std::visit(
                    [&](const auto& usual) -> Action {
                        if constexpr (requires { usual.parse(text, read); })
                            return usual.parse(text, read);
                        return usual;
                    },
                    action);
            });
        };
        if (info.option != nullptr)
            options.push_back(
                {QString("--") + info.option,
                 info.value != nullptr ? std::optional<QString>(info.value) : std::nullopt,
                 info.help, take, false, info.value != nullptr});
    }
}

std::vector<Option> FilterArguments::options() {
    using Argument = const QString&;
    std::vector<Option> all;
    addStepOptions(all);
    all.insert(all.end(),
               {{"--denoise-strength", "X", "Denoise with X times the estimated level, up to 3",
                 [this](Argument text) {
                     m_denoiseStrength = positiveNumber(text);
                     if (*m_denoiseStrength > Denoise::mostStrength)
                         throw UsageError("'%1' is above 3", text);
                 }},
                {"--rolloff", "CURVE", "ideal, gaussian or butterworth:N (default butterworth:4)",
                 [this](Argument text) { m_rolloff = parseRolloff(text); }},
                flagOption("--open", "Treat all strokes as open", m_open),
                flagOption("--closed", "Treat all strokes as closed", m_closed),
                {"--recipe", "FILE", "Start from a saved recipe",
                 [this](Argument text) { m_recipePath = text; }},
                {"--recipe-json", "TEXT", "Start from a recipe given as its JSON text",
                 [this](Argument text) { m_recipeJson = text; }}});
    Recipe usual;
    for (Option& option : optionsOf(settingsOf(usual))) {
        option.take = [this, name = option.names](Argument text) {
            m_settings.emplace_back(name, text);
        };
        all.push_back(std::move(option));
    }
    return all;
}

Recipe FilterArguments::recipeFor(Kind kind, const SavedRecipe& saved,
                                  const std::vector<Action>& actions) const {
    Recipe recipe = saved.forKind(kind);
    bool denoises = m_denoiseStrength.has_value();
    for (const Action& action : actions)
        if (std::holds_alternative<Denoise>(action))
            denoises = true;
        else
            recipe.add({action}, kind);
    if (denoises) {
        Step& step = recipe.denoising(kind);
        step.enabled = true;
        step.strength = m_denoiseStrength.value_or(step.strength);
    }
    for (int row = 0; Step* step = recipe.atRow(row); ++row)
        if (Band* band = step->as<Band>())
            band->rolloff = m_rolloff.value_or(band->rolloff);
    applyWords(m_settings, optionsOf(settingsOf(recipe)));
    if (m_open || m_closed)
        recipe.strokes.closure =
            m_open ? StrokeSettings::Closure::Open : StrokeSettings::Closure::Closed;
    return recipe;
}

FilterRequest FilterArguments::request(const ReadOptions& read) {
    if (m_open && m_closed)
        throw UsageError("--open and --closed exclude each other");
    if (!m_recipePath.isEmpty() && !m_recipeJson.isEmpty())
        throw UsageError("--recipe and --recipe-json exclude each other");
    m_files = {m_recipePath};
    const SavedRecipe saved = !m_recipePath.isEmpty()   ? SavedRecipe::read(m_recipePath)
                              : !m_recipeJson.isEmpty() ? SavedRecipe::parse(m_recipeJson.toUtf8())
                                                        : SavedRecipe();
    std::vector<Action> actions;
    actions.reserve(m_steps.size());
    for (const auto& make : m_steps)
        actions.push_back(make([this](const QString& path) {
            Progress quiet;
            return readImage(m_files.emplace_back(path), quiet);
        }));
    // A wrong setting stops the command before any file is read.
    recipeFor(Kind::Image, saved, actions);
    return {[this, saved, actions](Kind kind) { return recipeFor(kind, saved, actions); }, read};
}

} // namespace phasor::cli
