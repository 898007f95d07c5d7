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
    const Measurement* current() const { return isHidden() ? nullptr : &m_measurement; }
    /// With the settings that it has here, if it is the one in view, and else as the tab suggests.
    Measurement asSet(const Measurement& usual) const;
    /// Measures again, if it is open.
    void refresh();
    QJsonObject state() const;
    void restore(const QJsonObject& state);

signals:
    /// It was opened or closed.
    void changed();

private:
    void showFound(const Report& report, std::optional<Figure> figure);

    Workspace& m_workspace;
    Measurement m_measurement;
    JobLane* m_lane = nullptr;
    FieldForm* m_form;
    TextTable* m_table;
    FigureView* m_plot;
    FigurePlots* m_plots;
    QLabel* m_caption;
    QWidget* m_lower;
};

/// The exports that every workspace has, through the same functions as the command line: the
/// result, the spectrum as numbers and as a picture, the views as they look, and each measurement.
std::vector<Export> standardExports(Workspace& workspace);
/// The first of those, or the last with `removed`. `live` may have the result already.
Export resultExport(const Document& document, bool removed,
                    const std::shared_ptr<LiveSignal>& live = {});
Export exportOf(Workspace& workspace, const Measurement& usual);

} // namespace phasor
