#pragma once

#include "ui/workspaces/signal/controls.h"
#include "ui/workspaces/signal/signal_model.h"

class QCheckBox;
class QLabel;

namespace phasor {

/// How the spectrum is measured, with the selection and the cursors as numbers.
class SpectrumForm : public QWidget {
public:
    explicit SpectrumForm(SignalModel& model);

private:
    void addWindowRows();
    void addAveragingRows();
    void addAdvancedRows(QFormLayout* form);
    void addPlaceRows(QFormLayout* form);
    void showSettings();
    void showAveraging();
    void showPlaces();

    SignalModel& m_model;
    QFormLayout* m_form;
    QComboBox* m_window = nullptr;
    QuantityEdit* m_parameter = nullptr;
    QComboBox* m_averaging = nullptr;
    QuantityEdit* m_segment = nullptr;
    QuantityEdit* m_overlap = nullptr;
    QLabel* m_averages = nullptr;
    QComboBox* m_detrend = nullptr;
    QuantityEdit* m_padding = nullptr;
    QCheckBox* m_twoSided = nullptr;
    std::array<QuantityEdit*, 2> m_ends{};
    std::array<QuantityEdit*, 2> m_cursors{};
};

} // namespace phasor
