#pragma once

#include "app/measure/signal/spectrogram.h"
#include "ui/views/pane.h"
#include "ui/views/plot_view.h"
#include "ui/workspaces/signal/player.h"

namespace phasor {

class SpectrogramLayer;

/// The measured channel in time and frequency, computed anew for whatever is in view.
class SpectrogramPane : public Pane {
public:
    SpectrogramPane(SignalModel& model, Player& player, PlotView* plot = new PlotView);

    PlotView& plot() const { return *m_plot; }
    void setTimeRange(const QCPRange& range);
    /// Narrows the frequency axis to what the spectrum has been zoomed to; none shows all.
    void follow(const std::optional<QCPRange>& frequencies);

    /// What is in view, measured again as finely as a print needs.
    Export::Reporter figure() const;
    /// In samples; 0 until an automatic one has been chosen.
    std::size_t frameLength() const;

private:
    /// Traces, channel, engine and view.
    using Request = std::tuple<std::uint64_t, std::size_t, gpu::Engine, SpectrogramView>;

    void showSettings();
    SpectrogramView viewInSight() const;
    void measure();
    void showMeasured(const Request& request,
                      const std::shared_ptr<const Spectrogram>& spectrogram);
    void readOut(double time, double frequency);
    QString levelUnit() const;

    SignalModel& m_model;
    PlotView* m_plot;
    SpectrogramLayer* m_layer;
    JobLane& m_lane;
    QComboBox* m_frames;
    QToolButton* m_log;
    QCPRange m_timeRange;
    std::optional<QCPRange> m_followed;
    std::optional<std::pair<double, double>> m_typedRange;
    std::pair<QCPRange, QCPRange> m_home;
    Request m_requested;
    /// The whole record's, kept because it takes longest.
    std::pair<Request, std::shared_ptr<const Spectrogram>> m_overview;
    std::shared_ptr<const Spectrogram> m_shown;
    /// What the colours' range was chosen for. It holds while filters change, to show their effect.
    std::tuple<std::size_t, bool, SpectrogramView> m_rangeFor;
};

} // namespace phasor
