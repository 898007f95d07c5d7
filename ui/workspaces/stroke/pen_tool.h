#pragma once

#include "app/data/strokes.h"
#include "ui/views/plot_view.h"

#include <QTimer>
#include <QVariantAnimation>

namespace phasor {

class StrokeEditor;

/// Records a stroke and shows it until the smoothed one takes its place.
class PenTool : public PlotOverlay {
    Q_OBJECT

public:
    PenTool(PlotView* plot, StrokeEditor& editor);
    ~PenTool() override;

    /// Whether it takes the mouse. A tablet calls touch() and lift() whatever this says.
    void setChosen(bool chosen) { m_chosen = chosen; }
    /// When the input event now being handled happened, which may be well before now.
    void setEventTime(quint64 milliseconds) { m_eventTime = milliseconds; }
    bool isDown() const { return !m_wet.points.empty(); }
    /// For the strokes to come; none is plain ink.
    std::optional<StrokeLook> look;

    /// Starts a stroke or adds to it. `pressure` runs from 0 to 1.
    void touch(QPointF position, std::optional<double> pressure = {});
    void lift();
    /// Fades out the lifted strokes, now that the picture beneath has them.
    void dry();

    bool press(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void drag(QPointF position) override;
    void release(QPointF position) override;
    std::optional<Qt::CursorShape> cursorAt(QPointF position) const override;

signals:
    /// The stroke under the pen has grown. It is sent a few times a second.
    void grew(const phasor::Stroke& stroke);

protected:
    void draw(QCPPainter* painter) override;

private:
    void setDown(bool down);

    StrokeEditor& m_editor;
    bool m_chosen = false;
    Stroke m_wet;
    std::vector<Stroke> m_lifted;
    std::vector<Stroke> m_drying;
    quint64 m_eventTime = 0;
    quint64 m_downTime = 0;
    bool m_wasCompressing = false;
    QTimer m_nextPaint;
    QTimer m_nextReport;
    QVariantAnimation m_fade;
};

} // namespace phasor
