#pragma once

#include "app/pipeline/strokes/live_smoothing.h"
#include "ui/views/plot_view.h"

namespace phasor {

class EpicycleView;
class InkLayer;
class JobLane;
class PenTool;
class PickTool;
class PlotNote;
class StrokeEditor;

/// The strokes, smoothed and as drawn, and the surface to draw on. An empty one starts with one
/// unit to the pixel.
class StrokeCanvas : public PlotView {
    Q_OBJECT

public:
    enum class Tool { Select, Pen, Eraser };

    /// `lane` paints drawings that are too large for the GUI thread.
    StrokeCanvas(StrokeEditor& editor, JobLane& lane);

    void setTool(Tool tool);
    void setFrame(const StrokeFrame& frame);
    void setOriginalShown(bool shown);
    EpicycleView& epicycles() const { return *m_epicycles; }
    PenTool& pen() const { return *m_pen; }

signals:
    void sketching(const phasor::Stroke& stroke);
    void readoutChanged(const QString& text);

protected:
    bool event(QEvent* event) override;
    void tabletEvent(QTabletEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void followSource();
    void updateHome();
    void updateScene();
    void updateNote();
    /// Keeps what is in view where it is, though Fit would now show something else.
    void holdView();
    void revealFocus();

    StrokeEditor& m_editor;
    InkLayer* m_ink;
    PlotNote* m_note;
    EpicycleView* m_epicycles;
    PickTool* m_pick;
    PenTool* m_pen;
    Tool m_tool = Tool::Select;
    std::optional<Tool> m_stylus; ///< what a stylus that is down is doing
    StrokeFrame m_frame;
    QSize m_blankSize;
    bool m_originalShown = true;
};

} // namespace phasor
