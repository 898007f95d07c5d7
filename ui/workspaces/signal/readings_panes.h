#pragma once

#include "ui/views/pane.h"
#include "ui/workspaces/signal/signal_model.h"

class QComboBox;
class QToolButton;

namespace phasor {

class TextTable;

/// The measured spectrum's peaks, strongest first. The current row is the chosen peak.
class PeaksPane : public Pane {
public:
    explicit PeaksPane(SignalModel& model);

private:
    PeaksPane(SignalModel& model, TextTable* table);

    void showPeaks();
    void showChosen();

    SignalModel& m_model;
    TextTable* m_table;
    QToolButton* m_harmonics;
    SpectrumScale m_scale = SpectrumScale::Decibel; ///< the plot's, when it last changed
};

/// The cursors' values, and what a meter would say of the measured channel.
class ReadingsPane : public Pane {
public:
    explicit ReadingsPane(SignalModel& model);

private:
    ReadingsPane(SignalModel& model, TextTable* table);

    void showReadings();

    SignalModel& m_model;
    TextTable* m_table;
    QComboBox* m_channel;
};

} // namespace phasor
