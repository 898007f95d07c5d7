#include "ui/views/step_overlay.h"

namespace phasor {

StepOverlay::StepOverlay(PlotView* plot, Document& document)
    : PlotOverlay(plot), m_document(document) {
    connect(&document, &Document::recipeChanged, this, &PlotOverlay::repaint);
    connect(&document, &Document::selectionChanged, this, &PlotOverlay::repaint);
}

bool StepOverlay::press(QPointF position, Qt::KeyboardModifiers /*modifiers*/) {
    m_held = handleAt(position);
    if (!m_held)
        return false;
    m_restingAt = position;
    m_adds = m_held->row < 0;
    m_document.beginGesture();
    if (m_held->added) {
        m_document.addStep(*m_held->added);
        m_held->row = m_document.selectedStep();
    } else if (!m_adds) {
        m_document.selectStep(m_held->row);
    }
    return true;
}

void StepOverlay::drag(QPointF position) {
    if (!m_held || (m_restingAt && (position - *m_restingAt).manhattanLength() < 3))
        return;
    if (std::exchange(m_restingAt, std::nullopt) && rowToDrag && m_held->row >= 0)
        m_held->row = rowToDrag(m_held->row);
    if (m_held->row >= 0)
        return m_document.editStep(m_held->row, m_held->label,
                                   [&](Step& step) { m_held->move(step, position); });
    Step step;
    m_held->move(step, position);
    m_document.addStep(step.action);
    m_held->row = m_document.selectedStep();
}

void StepOverlay::release(QPointF /*position*/) {
    m_held.reset();
    m_document.endGesture();
    if (m_adds)
        emit stepAdded();
}

std::optional<Qt::CursorShape> StepOverlay::cursorAt(QPointF position) const {
    const std::optional<Handle> handle = handleAt(position);
    return handle ? std::optional(handle->cursor) : std::nullopt;
}

} // namespace phasor
