#pragma once

#include "ui/panels/field_form.h"
#include "ui/workspaces/signal/signal_model.h"

class QListWidget;
class QListWidgetItem;

namespace phasor {

/// The sample rate, the channels in view, and other files laid over the plots.
class SourceForm : public QWidget {
public:
    explicit SourceForm(SignalModel& model);

    /// Posts a notice whose button leads to the rate's field.
    void askForRate(const QString& reason);
    void chooseOtherFile();
    /// Reads the files, and lays them over the plots beside any that are there.
    void layOver(const QStringList& paths);

private:
    void visitRate(FieldVisitor& visitor);
    void setRate(std::optional<double> rate);
    void showSource();
    void showList();
    void switchItem(const QListWidgetItem* item);

    SignalModel& m_model;
    JobLane& m_rateLane;
    JobLane& m_readLane;
    FieldForm* m_rate;
    QListWidget* m_list;
    std::map<int, QRgb> m_swatches; ///< by row
    QStringList m_reading;
};

} // namespace phasor
