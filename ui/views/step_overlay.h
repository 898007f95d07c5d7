#pragma once

#include "app/document/document.h"
#include "ui/views/plot_view.h"

namespace phasor {

/// Lets the mouse add and change a document's steps on a plot. A drag is one step of undo.
class StepOverlay : public PlotOverlay {
    Q_OBJECT

public:
    StepOverlay(PlotView* plot, Document& document);

    bool press(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void drag(QPointF position) override;
    void release(QPointF position) override;
    std::optional<Qt::CursorShape> cursorAt(QPointF position) const override;

    /// Which rows have handles; all if it is not set.
    std::function<bool(int row)> showsRow;
    /// The row that a drag on a row's handle is to change, which may be a new one.
    std::function<int(int row)> rowToDrag;

signals:
    void stepAdded();

protected:
    struct Handle {
        int row; ///< -1 where a tool would add a step
        Qt::CursorShape cursor;
        QString label;
        std::function<void(Step& step, QPointF position)> move;
        std::optional<Action> added; ///< by the press; without it, the drag makes the new step
    };

    virtual std::optional<Handle> handleAt(QPointF position) const = 0;

    Document& m_document;

private:
    std::optional<Handle> m_held;
    std::optional<QPointF> m_restingAt; ///< where the press was, until the mouse has left it
    bool m_adds = false;
};

} // namespace phasor
