#pragma once

#include "app/data/strokes.h"
#include "ui/views/plot_view.h"

namespace phasor {

class InkLayer;
class StrokeEditor;

/// What acts on the strokes under the cursor: selecting, moving and erasing.
class PickTool : public PlotOverlay {
public:
    enum class Mode { Off, Select, Erase };

    PickTool(PlotView* plot, StrokeEditor& editor, InkLayer& ink);

    void setMode(Mode mode) { m_mode = mode; }
    /// Says whether the scene is of the document's present strokes.
    void setSceneCurrent(bool current) { m_sceneCurrent = current; }
    /// Starts erasing whatever the mode, for a stylus that is turned over.
    void startErasing(QPointF position);

    bool press(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void drag(QPointF position) override;
    void release(QPointF position) override;
    std::optional<Qt::CursorShape> cursorAt(QPointF position) const override;

protected:
    void draw(QCPPainter* painter) override;

private:
    enum class Gesture { None, Click, Move, Frame, Erase };

    /// The stroke that comes nearest to the line between two pixels, if any is within reach.
    std::optional<int> strokeAlong(QPointF from, QPointF to) const;
    void selectFramed();
    void shiftInk(Point shift);
    Point dragged() const;

    StrokeEditor& m_editor;
    InkLayer& m_ink;
    Mode m_mode = Mode::Select;
    bool m_sceneCurrent = false;
    Gesture m_gesture = Gesture::None;
    QPointF m_from;
    QPointF m_to;
};

} // namespace phasor
