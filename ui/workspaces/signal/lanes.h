#pragma once

#include "ui/workspaces/signal/curve_layer.h"

namespace phasor {

/// Stacks curves of different units in a plot, each unit in a lane that is 1 high.
class Lanes : public PlotLayer {
public:
    explicit Lanes(PlotView* plot) : PlotLayer(plot, "grid") {}

    /// Moves each series into the lane of its unit, the first of `order` on top, and labels the y
    /// axis. With one unit there are no lanes. What follows a line break in a unit only sets it
    /// apart.
    void arrange(std::vector<PlotSeries>& series, const QStringList& units,
                 const QStringList& order);
    int count() const { return m_count; }

protected:
    void draw(QCPPainter* painter) override;

private:
    int m_count = 1;
};

} // namespace phasor
