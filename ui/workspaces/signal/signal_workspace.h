#pragma once

#include "ui/views/plot_view.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

class Player;
class SignalModel;
class SourceForm;
class SpectrogramPane;
class SpectrumPane;
class WaveformPane;

/// A signal's tab: waveform and spectrogram on the left, spectrum, peaks and readings on the right.
class SignalWorkspace : public Workspace {
    Q_OBJECT

public:
    SignalWorkspace(std::unique_ptr<Document> document, Worker& worker, QWidget* parent);

    SignalModel& model() const { return *m_model; }

    std::vector<Export> exports() override;
    std::function<Subject(Job&)> subject() const override;
    Measurement suggest(const Measurement& usual) const override;
    QStringList inputFiles() const override;
    QJsonObject ownViewState() const override;
    void restoreOwnViewState(const QJsonObject& state) override;
    Band suggestBand(Band::Type type) const override;
    Action suggestStep(const Action& usual) const override;

    Scope selectedScope() const override;

protected:
    void refresh() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void linkPlots();

    SignalModel* m_model;
    Player* m_player;
    WaveformPane* m_waveform;
    SpectrogramPane* m_spectrogram;
    SpectrumPane* m_spectrum;
    SourceForm* m_sourceForm;
};

/// How the spectrum is measured, with the selection and the cursors as numbers.
QWidget* makeSpectrumForm(SignalModel& model);

} // namespace phasor
