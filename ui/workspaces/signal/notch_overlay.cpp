#include "ui/workspaces/signal/notch_overlay.h"

#include "ui/theme/theme.h"
#include "ui/workspaces/signal/spectrum_marks.h"

namespace phasor {
namespace {

constexpr double notchHandleReach = 7;

/// The centre and the width of a notch or a comb; nulls for any other filter.
std::pair<Frequency*, Frequency*> notchFields(Filter& filter) {
    if (auto* notch = std::get_if<Notch>(&filter.shape))
        return {&notch->frequency, &notch->width};
    if (auto* comb = std::get_if<Comb>(&filter.shape))
        return {&comb->frequency, &comb->width};
    return {};
}

} // namespace

NotchOverlay::NotchOverlay(PlotView* plot, SignalModel& model)
    : PlotOverlay(plot), m_model(model) {}

std::vector<NotchOverlay::Handle> NotchOverlay::handles() const {
    const Sampling& sampling = m_model.axes().sampling;
    const QCPAxis* axis = parentPlot()->xAxis;
    const QRect area = clipRect();
    std::vector<Handle> found;
    int index = -1;
    for (Filter filter : m_model.document().recipe().filters) {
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
            if (index == m_model.document().selectedFilter())
                found.push_back({index, true, centre,
                                 QPointF(x + std::copysign(std::max(apart, notchHandleReach), side),
                                         rowOfGain(0.5))});
        }
    }
    std::erase_if(found, [&](const Handle& handle) {
        return !(std::abs(handle.place.x() - area.center().x()) < area.width());
    });
    return found;
}

std::optional<NotchOverlay::Handle> NotchOverlay::handleAt(QPointF position) const {
    std::optional<Handle> nearest;
    double least = notchHandleReach;
    for (const Handle& handle : handles()) {
        // A centre can be taken anywhere along its line, but the handles come first.
        const double toHandle = QLineF(handle.place, position).length();
        const double toLine = std::abs(handle.place.x() - position.x()) / 2 + notchHandleReach - 2;
        const double distance = handle.setsWidth ? toHandle : std::min(toHandle, toLine);
        if (distance <= least) {
            least = distance;
            nearest = handle;
        }
    }
    return nearest;
}

bool NotchOverlay::addsNotches() const {
    return m_model.tool() == SignalTool::Notch || m_model.tool() == SignalTool::Comb;
}

Frequency NotchOverlay::centreAt(QPointF position, const QString& unit, bool isComb) const {
    const QCPAxis* axis = parentPlot()->xAxis;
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

bool NotchOverlay::press(QPointF position, Qt::KeyboardModifiers /*modifiers*/) {
    m_dragged = handleAt(position);
    if (!m_dragged && !addsNotches())
        return false;
    Document& document = m_model.document();
    document.beginGesture();
    m_restingAt = position;
    if (!m_dragged) {
        const bool isComb = m_model.tool() == SignalTool::Comb;
        const Frequency centre = centreAt(position, {}, isComb);
        const Frequency width = m_model.spectra().notchWidthAt(centre.value);
        document.addFilter(isComb ? Shape(Comb{centre, width}) : Shape(Notch{centre, width}));
        m_dragged = Handle{document.selectedFilter()};
    }
    document.selectFilter(m_dragged->filter);
    return true;
}

void NotchOverlay::drag(QPointF position) {
    if (!m_dragged || (m_restingAt && std::abs(position.x() - m_restingAt->x()) < 2))
        return;
    m_restingAt.reset();
    const Handle handle = *m_dragged;
    m_model.document().editFilter(
        handle.filter, handle.setsWidth ? Text::tr("Change Width") : Text::tr("Move Notch"),
        [&](Filter& filter) {
            const auto [frequency, width] = notchFields(filter);
            if (frequency == nullptr)
                return;
            if (!handle.setsWidth) {
                *frequency =
                    centreAt(position, frequency->unit, std::holds_alternative<Comb>(filter.shape));
                return;
            }
            const Sampling& sampling = m_model.axes().sampling;
            const double wide = std::max(
                2 * std::abs(parentPlot()->xAxis->pixelToCoord(position.x()) - handle.centre),
                sampling.binWidth());
            *width = sampling.express(wide, width->unit);
            width->value = roundedTo(width->value, width->value / 100);
        });
}

void NotchOverlay::release(QPointF /*position*/) {
    m_dragged.reset();
    m_model.document().endGesture();
}

std::optional<Qt::CursorShape> NotchOverlay::cursorAt(QPointF position) const {
    if (const auto handle = handleAt(position))
        return handle->setsWidth ? Qt::SplitHCursor : Qt::SizeHorCursor;
    return addsNotches() ? std::optional(Qt::CrossCursor) : std::nullopt;
}

void NotchOverlay::draw(QCPPainter* painter) {
    painter->setPen(QPen(theme().mask, 1.5));
    for (const Handle& handle : handles()) {
        const bool selected = handle.filter == m_model.document().selectedFilter();
        painter->setBrush(selected && !handle.setsWidth ? theme().mask : theme().canvas);
        const double radius = handle.setsWidth ? 3 : 4.5;
        painter->drawEllipse(handle.place, radius, radius);
    }
}

} // namespace phasor
