#pragma once

#include "ui/views/pane.h"
#include "ui/workspaces/workspace.h"

#include <QJsonObject>

namespace phasor {

class LiveSignal;
class FieldForm;
class FigureView;
class FigurePlots;
class JobLane;
class TextTable;
class Workspace;

/// Any one measurement of what a tab shows: its settings beside its figure or its table.
class MeasurementPane : public Pane {
    Q_OBJECT
public:
    explicit MeasurementPane(Workspace& workspace, QWidget* body = new QWidget);

    void open(const Measurement& measurement);
    void dismiss();
    /// Null while the pane is closed.
    const Measurement* current() const { return m_isOpen ? &m_measurement : nullptr; }
    /// With the settings that it has here, if it is the one in view, and else as the tab suggests.
    Measurement asSet(const Measurement& usual) const;
    /// Measures again, if it is open.
    void refresh();
    PaneContent content();

    QJsonObject state() const;
    void restore(const QJsonObject& state);

signals:
    /// It was opened or closed.
    void changed();

private:
    void showFound(const Report& report, std::optional<Figure> figure);

    Workspace& m_workspace;
    Measurement m_measurement;
    bool m_isOpen = false; ///< though it may be hidden while another pane has the window

    JobLane* m_lane = nullptr;
    FieldForm* m_form;
    TextTable* m_table;
    FigureView* m_plot;
    FigurePlots* m_plots;
    QLabel* m_caption;
    QWidget* m_lower;
};

} // namespace phasor
