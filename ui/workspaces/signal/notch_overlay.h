#pragma once

#include "ui/views/plot_view.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// Handles for notches and combs over the spectrum: one moves the centre, and two set the width.
/// The Notch and Comb tools add one, on the nearest peak.
class NotchOverlay : public PlotOverlay {
public:
    NotchOverlay(PlotView* plot, SignalModel& model);

    bool press(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void drag(QPointF position) override;
    void release(QPointF position) override;
    std::optional<Qt::CursorShape> cursorAt(QPointF position) const override;

protected:
    void draw(QCPPainter* painter) override;

private:
    struct Handle {
        int filter = 0;
        bool setsWidth = false;
        double centre = 0;
        QPointF place;
    };

    std::vector<Handle> handles() const;
    std::optional<Handle> handleAt(QPointF position) const;
    bool addsNotches() const;
    Frequency centreAt(QPointF position, const QString& unit, bool isComb) const;

    SignalModel& m_model;
    std::optional<Handle> m_dragged;
    std::optional<QPointF> m_restingAt; ///< where the press was, until the mouse has left it
};

} // namespace phasor
