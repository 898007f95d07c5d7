#pragma once

#include "ui/workspaces/workspace.h"

#include <QDialog>

class QLabel;

namespace phasor {

class FieldForm;

/// Styles a pane's figure beside a picture of how it will be written.
class FigureDialog : public QDialog {
    Q_OBJECT

public:
    FigureDialog(Workspace& workspace, const Export& what);

    const FigureStyle& figureStyle() const { return m_style; }
    /// Runs on the worker, and gives the figure as it has been styled.
    std::function<Figure(Job&)> styled() const;

signals:
    void copyRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void preview();

    Export::Reporter m_reporter;
    std::shared_ptr<const Figure> m_figure; ///< null until it has been measured
    FigureStyle m_style;
    JobLane* m_lane;
    FieldForm* m_form;
    QLabel* m_picture;
    QLabel* m_note;
};

} // namespace phasor
