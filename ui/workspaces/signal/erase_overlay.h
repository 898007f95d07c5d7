#pragma once

#include "ui/views/plot_view.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// The erased rectangles over the spectrogram. Their sides can be dragged, and the Erase tool
/// draws new ones.
class EraseOverlay : public PlotOverlay {
public:
    EraseOverlay(PlotView* plot, SignalModel& model);

    bool press(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void drag(QPointF position) override;
    void release(QPointF position) override;
    std::optional<Qt::CursorShape> cursorAt(QPointF position) const override;

protected:
    void draw(QCPPainter* painter) override;

private:
    struct Grip {
        int filter = -1; ///< -1 for a rectangle that is yet to be added
        QRectF outline;
        Qt::Edges edges; ///< all four move the whole rectangle
        QPointF from;
    };

    /// In pixels; none for other filters, and for one that is off or does not fit the signal.
    std::optional<QRectF> outlineOf(const Filter& filter) const;
    std::optional<Grip> gripAt(QPointF position) const;
    Erase eraseWithin(const QRectF& outline) const;

    SignalModel& m_model;
    std::optional<Grip> m_grip;
};

} // namespace phasor
