#pragma once

#include "ui/workspaces/image/editing/brush_stroke.h"
#include "ui/workspaces/image/editing/shape_parts.h"
#include "ui/workspaces/image/image_tool.h"

namespace phasor {

class SpectrumProbe;

/// Draws a document's shapes on the spectrum, and adds and changes them with the mouse.
class ShapeEditor {
public:
    ShapeEditor(Document& document, const ToolChoice& choice)
        : m_document(document), m_choice(choice) {}

    /// Where notches find the peaks that they snap to.
    void setProbe(std::shared_ptr<const SpectrumProbe> probe, int slice);
    /// As last drawn. Returns whether it has changed.
    bool setAutomaticCutoff(const std::optional<Frequency>& cutoff) {
        return std::exchange(m_cutoff, cutoff) != cutoff;
    }

    void draw(QPainter& painter, const Lens& lens, const std::optional<QPointF>& cursor) const;
    std::optional<Qt::CursorShape> cursorAt(QPointF position, const Lens& lens) const;

    /// Shift keeps a notch from snapping. Returns whether it takes the drag.
    bool press(QPointF position, Qt::KeyboardModifiers modifiers, const Lens& lens);
    void drag(QPointF position, Qt::KeyboardModifiers modifiers, const Lens& lens);
    /// Returns whether the drag added a shape of which one is usually enough.
    bool release();

private:
    struct Grab {
        int step = -1;
        Action shape;
        PartMove move;
        bool started = false; ///< the mouse has moved further than it does in a click
    };

    Action shownShape(int step) const;
    std::optional<Grab> grabAt(QPointF position, const Lens& lens) const;
    std::optional<QPointF> peakAt(QPointF position, const Lens& lens, double reach,
                                  double* radius = nullptr) const;
    QPointF secondLatticePoint(QPointF first, bool snaps, const Lens& lens) const;
    std::optional<Grab> newShape(QPointF position, bool snaps, const Lens& lens) const;

    Document& m_document;
    const ToolChoice& m_choice;
    std::shared_ptr<const SpectrumProbe> m_probe;
    int m_slice = 0;
    std::optional<Frequency> m_cutoff;
    std::optional<Grab> m_grab;
    std::optional<BrushStroke> m_stroke;
    bool m_added = false;
};

} // namespace phasor
