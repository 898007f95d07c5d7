#pragma once

#include "ui/views/pane.h"
#include "ui/workspaces/signal/curve_layer.h"
#include "ui/workspaces/signal/lanes.h"
#include "ui/workspaces/signal/player.h"

namespace phasor {

/// The curves against time, with the choice of what is shown and the Play button.
class WaveformPane : public Pane {
public:
    WaveformPane(SignalModel& model, Player& player, PlotView* plot = new PlotView);

    PlotView& plot() const { return *m_plot; }
    /// From the first sample of any curve to the last.
    QCPRange timeRange() const;

private:
    void showCurves();
    void showLegend(const std::vector<Curve>& curves);
    void showSettings();
    void fitHeight();
    void readOut(double time);

    SignalModel& m_model;
    PlotView* m_plot;
    CurveLayer* m_curves;
    Lanes* m_lanes;
    PlotCaption* m_legend;
    QComboBox* m_shown;
    std::vector<PlotSeries> m_series;
};

} // namespace phasor
