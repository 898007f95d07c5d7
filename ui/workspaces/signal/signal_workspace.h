#pragma once

#include "ui/workspaces/workspace.h"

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
    SignalWorkspace(std::unique_ptr<Document> document, Worker& worker);

    SignalModel& model() const { return *m_model; }

    std::vector<Export> exports() override;
    SpectrumOptions spectrumOptions() const override;
    QStringList inputFiles() const override;
    QJsonObject viewState() const override;
    void restoreViewState(const QJsonObject& state) override;
    Band suggestBand(Band::Type type) const override;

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

} // namespace phasor
