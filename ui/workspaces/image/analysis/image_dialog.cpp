#include "ui/workspaces/image/analysis/image_dialog.h"

#include "ui/panels/labels.h"
#include "ui/workspaces/workspace.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QStyle>

namespace phasor {

ImageDialog::ImageDialog(Workspace& workspace, const QString& title, const QString& purpose)
    : QDialog(&workspace), m_workspace(workspace), m_image(resultLoader(workspace)),
      m_lane(new JobLane(workspace.worker(), title, this)), m_layout(new QVBoxLayout(this)),
      m_form(new QFormLayout), m_status(noteLabel()),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Close)) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(440);
    m_status->setObjectName("status");
    m_status->setAlignment(Qt::AlignTop);
    m_status->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_layout->setSpacing(10);
    m_layout->addWidget(noteLabel(purpose));
    m_layout->addLayout(m_form);
    m_layout->addWidget(m_status);
    m_layout->addWidget(m_buttons);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::finished, m_lane, &JobLane::cancel);
    connect(m_lane, &JobLane::failed, this,
            [this](const QString& message) { setStatus(message, true); });
    connect(m_lane, &JobLane::interrupted, this, [this] { setStatus({}); });
    connect(m_lane, &JobLane::succeeded, this,
            [this](const QStringList& warnings) { setStatus(warnings.join('\n')); });
}

QPushButton* ImageDialog::addOpenButton(const QString& titlePattern,
                                        const std::function<ImageLoader()>& prepare) {
    QPushButton* button = m_buttons->addButton(tr("&Open Result"), QDialogButtonBox::AcceptRole);
    button->setToolTip(tr("Work on the whole image, and open the result in a new tab"));
    button->setDefault(true);
    connect(button, &QPushButton::clicked, this,
            [this, prepare, title = titlePattern.arg(m_workspace.document().title())] {
                setStatus(tr("Working…"));
                m_lane->run(
                    [make = prepare()](Job& job) {
                        Source source{make(job)};
                        source.warnings = job.warnings;
                        return source;
                    },
                    [this, title](const Source& source) {
                        accept();
                        emit m_workspace.openRequested(source, title);
                    });
            });
    return button;
}

void ImageDialog::addRow(const QString& label, QWidget* control, const QString& tip) {
    control->setAccessibleName(QString(label).remove('&'));
    if (!tip.isEmpty())
        control->setToolTip(tip);
    m_form->addRow(label, control);
}

void ImageDialog::setStatus(const QString& text, bool failed) {
    m_status->setText(text.left(1).toUpper() + text.mid(1));
    m_status->setProperty("role", failed ? "error" : "faint");
    m_status->style()->polish(m_status);
}

} // namespace phasor
