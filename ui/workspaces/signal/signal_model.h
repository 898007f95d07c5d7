#pragma once

#include "app/analysis/signal/plotted_spectrum.h"
#include "app/analysis/signal/readings.h"
#include "app/analysis/signal/signal_axes.h"
#include "ui/workspaces/signal/analyser_settings.h"
#include "ui/workspaces/workspace.h"

namespace phasor {

enum class SignalTool {
    Pointer,
    Select,
    Cursors,
    LowPass,
    HighPass,
    BandPass,
    BandStop,
    Notch,
    Comb,
    Erase
};

/// What a curve is, in the legend and in colour.
struct CurveLook {
    enum class Role { Behind, Front, Removed, OtherFile };

    QString name;
    QString unit;
    Role role = Role::Front;
    std::size_t index = 0; ///< into the theme's curves
    bool alone = true;     ///< the only channel in view
    bool measured = false; ///< the one that the tables describe

    QColor colour() const;
};

struct Curve {
    CurveLook look;
    SharedTraces traces;
    std::size_t channel = 0;
    double start = 0; ///< in plotted units
    double rate = 1;
};

struct SpectrumCurve {
    CurveLook look;
    SharedSpectrum plotted;
};

/// Another file, laid over the plots.
struct OtherFile {
    QString path;
    SharedTraces traces;

    std::size_t shownChannels() const {
        return std::min<std::size_t>(traces->signal().channels.size(), 6);
    }
};

/// What the panes of a signal's tab show. It starts the jobs, and keeps their newest results.
/// Times and frequencies are in the plotted units of axes().
class SignalModel : public QObject {
    Q_OBJECT

public:
    explicit SignalModel(Workspace& workspace);

    Workspace& workspace() const { return m_workspace; }
    Document& document() const { return m_workspace.document(); }
    const Signal& signal() const { return *m_signal; }
    const SignalAxes& axes() const { return m_axes; }
    const std::shared_ptr<LiveSignal>& live() const { return m_live; }

    /// Follows the document's source and recipe, and the engine.
    void refresh();
    /// A lane whose job, if the user cancels it, can be started again from a notice.
    JobLane& addLane(const QString& label, const std::function<void()>& again);

    const AnalyserSettings& settings() const { return m_settings; }
    void change(const std::function<void(AnalyserSettings&)>& edit);
    SignalTool tool() const { return m_tool; }
    void setTool(SignalTool tool);
    /// While something is dragged, slow views wait.
    void setDragging(bool dragging);
    /// Whether a view that takes long on `samples` samples should wait for settled().
    bool shouldWait(std::size_t samples) const;

    const std::vector<OtherFile>& otherFiles() const { return m_otherFiles; }
    void setOtherFiles(std::vector<OtherFile> files);

    Stretch stretch() const {
        return m_settings.selection.value_or(Stretch{0, m_signal->length()});
    }
    /// As they are used, with the automatic segment filled in.
    SpectrumOptions spectrumOptions() const;
    /// Original while there is no result.
    Shown shown() const;
    /// "original", "result" or "removed part".
    QString frontName() const;
    /// "the result", "CH2" or "CH2, result": what the tables describe.
    QString subject() const;
    /// Both are null until they are ready.
    const SharedTraces& original() const { return m_original; }
    const SharedTraces& front() const;
    /// The filters behind the result in view, with their automatic cut-offs.
    const std::vector<Filter>& appliedFilters() const { return m_filtered.filters; }
    std::optional<double> automaticCutoff() const;

    /// Back to front.
    std::vector<Curve> curves() const;
    const std::vector<SpectrumCurve>& spectra() const { return m_spectra; }
    /// Null until there is one.
    const SpectrumCurve* measuredSpectrum() const;
    /// The chosen peak, as an index into the measured spectrum's.
    std::optional<std::size_t> chosenPeak() const;
    /// With the digits that interpolation gives a peak.
    QString frequencyText(double frequency) const;
    /// The measured spectrum's value in the scale in view, with its unit.
    QString levelText(double frequency) const;
    /// A first width for a notch, which takes a tone as the spectrum shows it.
    Frequency notchWidthAt(double frequency) const;

    const std::optional<Readings>& readings() const { return m_readings; }
    /// The channels that the readings' delays belong to.
    std::vector<std::size_t> delayChannels() const;

signals:
    void signalChanged();
    /// Other curves are to be drawn.
    void curvesChanged();
    void settingsChanged();
    void spectraChanged();
    void readingsChanged();
    void toolChanged();
    /// A drag has ended.
    void settled();

private:
    void adoptSource();
    void prepareOriginal();
    void filter();
    void showFiltered(FilteredTraces filtered);
    void showCurves();
    SpectrumOptions optionsFor(const Signal& signal, std::size_t samples) const;
    void measureSpectra();
    void showSpectra(std::vector<SpectrumCurve> spectra);
    void measureReadings();

    Workspace& m_workspace;
    JobLane& m_filterLane;
    JobLane& m_originalLane;
    JobLane& m_spectrumLane;
    JobLane& m_readingsLane;

    SharedSignal m_signal;
    SignalAxes m_axes;
    std::shared_ptr<LiveSignal> m_live;
    gpu::Engine m_engine;
    AnalyserSettings m_settings;
    SignalTool m_tool = SignalTool::Pointer;
    bool m_dragging = false;
    bool m_awaitingLongResult = false;

    SharedTraces m_original;
    FilteredTraces m_filtered;
    std::vector<OtherFile> m_otherFiles;
    std::vector<SpectrumCurve> m_spectra;
    std::vector<SharedSpectrum> m_knownSpectra; ///< those in view, and others that may come back
    std::optional<Readings> m_readings;
    /// What the readings were last asked for: traces, channel, stretch and other channels.
    std::tuple<std::uint64_t, std::size_t, Stretch, std::vector<std::size_t>> m_readingsOf;
};

} // namespace phasor
