#include "app/steps/step.h"

namespace phasor {

const StepInfo& infoOf(const Action& action) {
    return *std::visit([](const auto& held) { return &held.info; }, action);
}

bool Step::runs() const {
    return std::visit([]<class T>(const T&) { return Runs<T>; }, action);
}

bool Step::finds() const {
    return std::visit([]<class T>(const T&) { return Finds<T>; }, action);
}

bool Step::searches() const {
    return std::visit(Cases{[](const Finds auto& held) { return held.inEachFile; },
                            [](const auto&) { return false; }},
                      action);
}

bool Step::appliesTo(Kind kind) const {
    return includes(infoOf(action).kinds, kind);
}

Place Step::placeIn(Kind kind) const {
    // A signal's noise is best measured before a mask has shaped it, and a picture's once its
    // patterns have gone.
    return as<Denoise>() != nullptr && kind == Kind::Signal ? Place::Hiss : infoOf(action).place;
}

QString Step::title() const {
    QString text = std::visit([](const auto& held) { return held.title(); }, action);
    if (finds() && !searches())
        text += parts.size() == 1 ? Text::tr(", 1 part") : Text::tr(", %1 parts", parts.size());
    return scope.text().isEmpty() ? text : Text::tr("%1, on %2", text, scope.text());
}

void Step::visitStrength(FieldVisitor& visitor) {
    if (as<Denoise>() != nullptr)
        visitor.visit({"strength", PHASOR_LABEL("Strength"),
                       PHASOR_LABEL("100% removes the noise level that was estimated"), 0,
                       Denoise::mostStrength, "%"},
                      strength);
    else if (infoOf(action).blends)
        visitor.visit({"strength", PHASOR_LABEL("Strength"),
                       PHASOR_LABEL("How much of the step's effect is applied"), 0, 1, "%"},
                      strength);
}

void Step::visitSettings(FieldVisitor& visitor) {
    std::visit([&](auto& held) { held.visitFields(visitor); }, action);
    visitStrength(visitor);
    if (!runs() && !finds() && infoOf(action).blends && as<Denoise>() == nullptr)
        visitor.visit({"inverted", PHASOR_LABEL("Invert"),
                       PHASOR_LABEL("Keep what this step removes, and remove what it keeps")},
                      inverted);
}

void Step::visitFields(FieldVisitor& visitor) {
    static const std::vector<Choice> keys = [] {
        std::vector<Choice> all;
        for (const Action& one : oneOfEach<Action>())
            all.push_back({infoOf(one).key});
        return all;
    }();
    std::size_t index = action.index();
    visitor.visit({"step"}, index, keys);
    if (index != action.index())
        action = oneOfEach<Action>()[index];
    visitor.visit({"enabled"}, enabled);
    visitSettings(visitor);
    if (infoOf(action).blends)
        visitor.visit({"scope"}, scope);
    if (finds())
        visitor.visit({"parts"}, parts);
}

} // namespace phasor
