#include "ui/workspaces/signal/notch_overlay.h"

#include "ui/theme/theme.h"
#include "ui/workspaces/signal/spectrum_marks.h"

namespace phasor {
namespace {

constexpr double notchHandleReach = 7;

/// The centre and the width of a notch or a comb; nulls for any other filter.
std::pair<Frequency*, Frequency*> notchFields(Step& filter) {
    if (auto* notch = filter.as<Notch>())
        return {&notch->frequency, &notch->width};
    if (auto* comb = filter.as<Comb>())
        return {&comb->frequency, &comb->width};
    return {};
}

} // namespace

std::vector<NotchOverlay::Knob> NotchOverlay::knobs() const {
    const Sampling& sampling = m_model.axes().sampling;
    const QCPAxis* axis = xAxis();
    const QRect area = clipRect();
    std::vector<Knob> found;
    int index = -1;
    for (Step filter : m_document.rows()) {
        ++index;
        const auto [frequency, width] = notchFields(filter);
        if (frequency == nullptr || !filter.enabled || !sampling.understands(frequency->unit) ||
            !sampling.understands(width->unit))
            continue;
        const double given = sampling.toNative(*frequency);
        const double centre = m_model.signal().isComplex() ? given : std::abs(given);
        const double x = axis->coordToPixel(centre);
        found.push_back({index, false, centre, QPointF(x, area.bottom() - 7)});
        for (const double side : {-0.5, 0.5}) {
            // A narrow notch's handles stand off, so that they can be told from its centre.
            const double apart =
                std::abs(axis->coordToPixel(centre + side * sampling.toNative(*width)) - x);
            if (index == m_document.selectedStep())
                found.push_back({index, true, centre,
                                 QPointF(x + std::copysign(std::max(apart, notchHandleReach), side),
                                         rowOfGain(0.5))});
        }
    }
    std::erase_if(found, [&](const Knob& knob) {
        return !(std::abs(knob.place.x() - area.center().x()) < area.width());
    });
    return found;
}

Frequency NotchOverlay::centreAt(QPointF position, const QString& unit, bool isComb) const {
    const QCPAxis* axis = xAxis();
    const Sampling& sampling = m_model.axes().sampling;
    // The original's peaks, where they are in view, stay put while the notch moves.
    const SpectrumCurve* curve = m_model.spectra().measured();
    for (const SpectrumCurve& other : m_model.spectra().curves())
        if (other.look.role == CurveLook::Role::Behind &&
            other.look.index == m_model.settings().channel)
            curve = &other;
    double centre = frequencyAtPixel(axis, position.x());
    if (const auto peak = peakNear(curve, axis, position.x()))
        centre = roundedTo(peak->frequency, curve->plotted->spectrum().resolution() / 100);
    if (isComb || !m_model.signal().isComplex())
        centre = std::max(std::abs(centre), sampling.binWidth() / 2);
    return sampling.express(centre, unit);
}

StepOverlay::Handle NotchOverlay::handleOf(const Knob& knob) const {
    const auto move = [this, knob](Step& step, QPointF to) {
        const auto [frequency, width] = notchFields(step);
        const Sampling& sampling = m_model.axes().sampling;
        if (frequency != nullptr && !knob.setsWidth) {
            *frequency = centreAt(to, frequency->unit, step.as<Comb>() != nullptr);
        } else if (frequency != nullptr) {
            const double wide = 2 * std::abs(xAxis()->pixelToCoord(to.x()) - knob.centre);
            *width = sampling.express(std::max(wide, sampling.binWidth()), width->unit);
            width->value = roundedTo(width->value, width->value / 100);
        }
    };
    if (knob.setsWidth)
        return {knob.step, Qt::SplitHCursor, Text::tr("Change Width"), move};
    return {knob.step, knob.step < 0 ? Qt::CrossCursor : Qt::SizeHorCursor, Text::tr("Move Notch"),
            move};
}

std::optional<StepOverlay::Handle> NotchOverlay::handleAt(QPointF position) const {
    // A centre can be taken anywhere along its line, but the knobs come first.
    const auto distance = [&](const Knob& knob) {
        const double toLine = std::abs(knob.place.x() - position.x()) / 2 + notchHandleReach - 2;
        return std::min(QLineF(knob.place, position).length(), knob.setsWidth ? INFINITY : toLine);
    };
    const std::vector<Knob> all = knobs();
    if (const auto knob = std::ranges::min_element(all, {}, distance);
        knob != all.end() && distance(*knob) <= notchHandleReach)
        return handleOf(*knob);
    const bool isComb = m_model.tool() == SignalTool::Comb;
    if (!isComb && m_model.tool() != SignalTool::Notch)
        return std::nullopt;
    const Frequency centre = centreAt(position, {}, isComb);
    const Frequency width = m_model.spectra().notchWidthAt(centre.value);
    Handle fresh = handleOf({-1});
    fresh.added = isComb ? Action(Comb{centre, width}) : Action(Notch{centre, width});
    return fresh;
}

void NotchOverlay::draw(QCPPainter* painter) {
    painter->setPen(QPen(theme().mask, 1.5));
    for (const Knob& knob : knobs()) {
        const bool selected = knob.step == m_document.selectedStep();
        painter->setBrush(selected && !knob.setsWidth ? theme().mask : theme().canvas);
        const double radius = knob.setsWidth ? 3 : 4.5;
        painter->drawEllipse(knob.place, radius, radius);
    }
}

} // namespace phasor
