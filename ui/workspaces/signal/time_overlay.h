#pragma once

#include "ui/views/plot_view.h"
#include "ui/workspaces/signal/player.h"

namespace phasor {

/// The selected stretch and the playing cursor, over a plot whose x axis is time. A drag selects
/// with the Select tool, with Shift, or when the plot has nowhere to pan to.
class TimeOverlay : public PlotOverlay {
public:
    TimeOverlay(PlotView* plot, SignalModel& model, Player& player);

    bool press(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void drag(QPointF position) override;
    void release(QPointF position) override;
    std::optional<Qt::CursorShape> cursorAt(QPointF position) const override;

protected:
    void draw(QCPPainter* painter) override;

private:
    double pixelOf(double sample) const;
    std::size_t sampleAt(QPointF position) const;
    /// The selection's other end, if one of its ends is at `position`.
    std::optional<std::size_t> endOpposite(QPointF position) const;
    bool dragSelects() const;
    void click(double time);

    SignalModel& m_model;
    Player& m_player;
    std::size_t m_anchor = 0;
    QPointF m_pressedAt;
    bool m_moved = false;
};

} // namespace phasor
