#include "ui/workspaces/image/editing/brush_stroke.h"

namespace phasor {

double roundedFor(const Lens& lens, double value) {
    const double steps = std::pow(10, std::ceil(std::log10(lens.scale * 3)));
    return std::round(value * steps) / steps;
}

BrushStroke::BrushStroke(Document& document, Target target, bool erases, double radius,
                         const Lens& lens, QPointF position)
    : m_document(document), m_target(target), m_erases(erases), m_radius(radius), m_lens(lens),
      m_last(position) {
    document.beginGesture();
    int brush = -1;
    for (int row = 0; row < std::ssize(document.rows()); ++row)
        if (const Step& step = document.rows()[row];
            step.enabled && step.as<Brush>() != nullptr &&
            (brush < 0 || brush != document.selectedStep()))
            brush = row;
    if (target == Target::Spectrum && brush >= 0)
        document.selectStep(brush);
    else if (target == Target::Spectrum && !erases)
        document.addStep(Brush());
    paintTo(position);
}

void BrushStroke::moveTo(QPointF position) {
    if (QLineF(m_last, position).length() >= std::max(1.5, m_radius / 4))
        paintTo(position);
}

void BrushStroke::paintTo(QPointF position) {
    const QPointF from = m_lens.toWorld(std::exchange(m_last, position));
    const QPointF to = m_lens.toWorld(position);
    const auto rounded = [this](double value) { return roundedFor(m_lens, value); };
    const Dab dab{rounded(from.x()),
                  rounded(from.y()),
                  rounded(to.x()),
                  rounded(to.y()),
                  rounded(m_radius / m_lens.scale),
                  m_erases};
    const auto protect = [&](Scope& scope) {
        if (!m_erases && (scope.protections.empty() || !scope.protections.back().enabled))
            scope.protections.emplace_back();
        if (scope.protections.empty())
            return;
        // Where the marked area is what a step acts on, protecting takes from it.
        Dab own = dab;
        own.erases ^= scope.protections.back().confines();
        scope.protections.back().add(own);
    };
    const QString label = m_erases ? ZoomView::tr("Erase") : ZoomView::tr("Paint");
    if (m_target == Target::AllSteps) {
        m_document.edit(label, [&](Recipe& recipe) { protect(recipe.scope); });
        return;
    }
    m_document.editSelected(label, [&](Step& step) {
        if (m_target == Target::SelectedSteps && infoOf(step.action).blends)
            protect(step.scope);
        else if (auto* brush = step.as<Brush>(); brush != nullptr && step.enabled)
            brush->add(dab);
    });
}

} // namespace phasor
