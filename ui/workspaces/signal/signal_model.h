#pragma once

#include "app/pipeline/signal/signal_preview.h"
#include "ui/workspaces/signal/analyser_settings.h"
#include "ui/workspaces/signal/signal_readings.h"
#include "ui/workspaces/signal/signal_spectra.h"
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
    template <class T>
    void set(T AnalyserSettings::*setting, const std::type_identity_t<T>& value) {
        change([&](AnalyserSettings& settings) { settings.*setting = value; });
    }
    SignalTool tool() const { return m_tool; }
    void setTool(SignalTool tool);
    /// While something is dragged, slow views wait.
    void setDragging(bool dragging);
    /// Whether a view that takes long on `samples` samples should wait for settled().
    bool shouldWait(std::size_t samples) const;

    const std::vector<OtherFile>& otherFiles() const { return m_otherFiles; }
    void setOtherFiles(std::vector<OtherFile> files);

    /// What the crops leave.
    Stretch kept() const;
    /// The selection, or else that.
    Stretch stretch() const;
    /// As they are used, with the automatic segment filled in.
    SpectrumOptions spectrumOptions() const;
    /// Original while there is no result.
    Shown shown() const;
    /// "original", "result" or "removed part".
    QString frontName() const;
    /// "the result", "CH2" or "CH2, result": what the tables describe.
    QString subjectName() const;
    /// Both are null until they are ready.
    const SharedTraces& original() const { return m_original; }
    const SharedTraces& front() const;
    std::optional<double> automaticCutoff() const;
    std::optional<double> shaftSpeed() const;

    /// Back to front.
    std::vector<Curve> curves() const;
    /// The same, with a preview in front while a long result is being made.
    std::vector<Curve> waveforms() const;
    bool showsPreview() const;
    /// The samples that the waveform shows, which a preview is made of.
    void setViewed(Stretch viewed) { m_viewed = viewed; }
    /// The one of them that the tables describe.
    std::optional<Curve> measuredCurve() const;
    /// The channels in view, the measured one first, over the selection. What is returned runs on
    /// the worker.
    std::function<Subject(Job&)> subject(Shown version) const;
    /// Whether these are the traces of the original, the result or the removed part.
    bool hasTraces(std::uint64_t serial) const;

    const SignalSpectra& spectra() const { return m_spectra; }
    const SignalReadings& readings() const { return m_readings; }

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
    void preview();
    void showFiltered(FilteredTraces filtered);
    void showCurves();
    void announceSpectra();

    Workspace& m_workspace;
    JobLane& m_previewLane;
    JobLane& m_filterLane;
    JobLane& m_originalLane;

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
    std::optional<SignalPreview> m_preview;
    Stretch m_viewed;
    std::vector<OtherFile> m_otherFiles;
    SignalSpectra m_spectra;
    SignalReadings m_readings;
};

} // namespace phasor
