#include "app/recipe/recipe.h"

#include <algorithm>

namespace phasor {

QString pagesText(const std::vector<double>& pages) {
    QStringList runs;
    for (auto first = pages.begin(); first != pages.end();) {
        auto last = first;
        while (last + 1 != pages.end() && last[1] == *last + 1)
            ++last;
        runs << QString::number(*first) + (last == first ? "" : u'–' + QString::number(*last));
        first = last + 1;
    }
    return (pages.size() == 1 ? Text::tr("page %1") : Text::tr("pages %1")).arg(runs.join(", "));
}

QString Filter::title() const {
    const QString own = std::visit([](const auto& held) { return held.title(); }, shape);
    return pages.empty() ? own : Text::tr("%1, on %2").arg(own, pagesText(pages));
}

bool Filter::appliesTo(Kind kind) const {
    if (std::holds_alternative<Band>(shape))
        return true;
    const bool forSignals = shape.index() <= std::variant_size_v<SignalShapes>;
    return kind == (forSignals ? Kind::Signal : Kind::Image);
}

void Filter::visitFields(FieldVisitor& visitor) {
    visitor.visit({"enabled"}, enabled);
    visitor.visit({.key = "pages", .omittedIfEmpty = true}, pages);
    std::visit([&](auto& held) { held.visitFields(visitor); }, shape);
    visitor.visit({"strength", PHASOR_LABEL("Strength"),
                   PHASOR_LABEL("How much of the filter's effect is applied"), 0, 1, "%"},
                  strength);
    visitor.visit({"inverted", PHASOR_LABEL("Invert"),
                   PHASOR_LABEL("Keep what this filter removes, and remove what it keeps")},
                  inverted);
}

void Denoise::visitFields(FieldVisitor& visitor) {
    visitor.visit({"enabled"}, enabled);
    visitor.visit({"strength", enabled ? PHASOR_LABEL("Denoise") : nullptr,
                   PHASOR_LABEL("100% removes the noise level that was estimated"), 0, 3, "%"},
                  strength);
}

bool Recipe::changesNothing() const {
    return !denoise.enabled &&
           std::none_of(filters.begin(), filters.end(),
                        [](const Filter& filter) { return filter.enabled && filter.strength > 0; });
}

Recipe Recipe::forPage(int page) const {
    Recipe own = *this;
    for (Filter& filter : own.filters)
        filter.enabled &= filter.pages.empty() || image.volume ||
                          std::ranges::find(filter.pages, page + 1) != filter.pages.end();
    return own;
}

void Recipe::visitBorder(FieldVisitor& visitor) {
    static constexpr Choice borders[] = {{"auto", PHASOR_LABEL("No wrap-around")},
                                         {"periodic", PHASOR_LABEL("Periodic")}};
    visitor.visit({.key = "border",
                   .label = PHASOR_LABEL("Border"),
                   .tip = PHASOR_LABEL("Periodic is the plain transform: each edge continues at "
                                       "the opposite one")},
                  border, borders);
}

void Recipe::visitSettings(FieldVisitor& visitor, Kind kind) {
    if (kind == Kind::Strokes) {
        strokes.visitFields(visitor);
        return;
    }
    denoise.visitFields(visitor);
    if (kind == Kind::Image)
        image.visitFields(visitor);
    else
        signal.visitFields(visitor);
    visitBorder(visitor);
}

} // namespace phasor
