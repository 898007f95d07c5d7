#pragma once

#include "ui/workspaces/image/analysis/image_picker.h"

#include <QDialog>

class QDialogButtonBox;
class QFormLayout;
class QLabel;
class QVBoxLayout;

namespace phasor {

class JobLane;

/// The frame of a dialog that works on a tab's result: a sentence, a form, and a line that tells
/// what its jobs have to say. It deletes itself when closed, which cancels them.
class ImageDialog : public QDialog {
    Q_OBJECT

public:
    ImageDialog(Workspace& workspace, const QString& title, const QString& purpose);

protected:
    /// Adds a button that opens, in a new tab, the image that `prepare()` says how to make.
    QPushButton* addOpenButton(const QString& titlePattern,
                               const std::function<ImageLoader()>& prepare);
    /// Names the control for screen readers too.
    void addRow(const QString& label, QWidget* control, const QString& tip = {});
    void setStatus(const QString& text, bool failed = false);

    Workspace& m_workspace;
    ImageLoader m_image;
    JobLane* m_lane;
    QVBoxLayout* m_layout;
    QFormLayout* m_form;

private:
    QLabel* m_status;
    QDialogButtonBox* m_buttons;
};

} // namespace phasor
