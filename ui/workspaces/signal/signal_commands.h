#pragma once

#include "ui/workspaces/signal/player.h"
#include "ui/workspaces/signal/source_form.h"

class QCustomPlot;

namespace phasor {

/// The tools, toolbar commands, menu commands and Add menu entries of a signal's tab.
class SignalCommands : public QObject {
    Q_OBJECT

public:
    SignalCommands(SignalModel& model, Player& player, SourceForm& sourceForm,
                   const QCustomPlot& waveform);

private:
    void addTools();
    void addCleaningCommands();
    void addViewCommands(Player& player);
    void addStepChoices();
    void learnNoiseFromSelection();
    void addAutomaticLowPass();
    void selectTimeInView();
    Frequency suggestedNotch() const;
    Erase suggestedErase() const;

    SignalModel& m_model;
    Workspace& m_workspace;
    SourceForm& m_sourceForm;
    const QCustomPlot& m_waveform;
    JobLane& m_noiseLane;
};

} // namespace phasor
