#pragma once

#include "ui/views/band_overlay.h"
#include "ui/views/pane.h"
#include "ui/workspaces/signal/curve_layer.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// The spectra of the curves in view, under the filters' gain and handles.
class SpectrumPane : public Pane {
public:
    explicit SpectrumPane(SignalModel& model, PlotView* plot = new PlotView);

    PlotView& plot() const { return *m_plot; }
    /// The filters' gain between two frequencies, if it is in view.
    std::function<double(double, double)> gain() const {
        return m_bands->visible() ? m_gain : nullptr;
    }

private:
    void showSpectra();
    void showSettings();
    void showGain();
    void showCaption();
    void followTool();
    QCPRange frequencyRange() const;
    QCPRange levelRange() const;
    void readOut(double frequency);

    SignalModel& m_model;
    PlotView* m_plot;
    CurveLayer* m_curves;
    PlotCaption* m_caption;
    BandOverlay* m_bands;
    std::function<double(double, double)> m_gain;
    PlotOverlay* m_notches = nullptr;
    QComboBox* m_scale;
    QToolButton* m_logFrequency;
    QToolButton* m_logLevel;
    /// Scale, phase, logarithmic level, logarithmic frequency, two sides, envelope and
    /// integrations, as last drawn.
    std::tuple<SpectrumScale, bool, bool, bool, bool, bool, int> m_axesFor;
};

} // namespace phasor
