#include "ui/window/workspace_tabs.h"

#include "ui/dialogs/file_dialogs.h"
#include "ui/panels/controls.h"
#include "ui/window/saver.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/signal/signal_workspace.h"
#include "ui/workspaces/stroke/stroke_workspace.h"

#include <QApplication>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

namespace phasor {
namespace {

constexpr int longestTabTitle = 240; ///< in pixels

/// Each time that a widget gets a parent, Qt tells all that is in it of a new style. While this
/// lives, those that have yet to take on any style are spared that, which halves a tab's making.
class FewerRestyles : public QObject {
public:
    FewerRestyles() { qApp->installEventFilter(this); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        return event->type() == QEvent::StyleChange && watched->isWidgetType() &&
               !static_cast<QWidget*>(watched)->testAttribute(Qt::WA_WState_Polished);
    }
};

Workspace* makeWorkspace(std::unique_ptr<Document> document, Worker& worker, QWidget* parent) {
    const FewerRestyles whileMaking;
    if (document->kind() == Kind::Image)
        return new ImageWorkspace(std::move(document), worker, parent);
    if (document->kind() == Kind::Signal)
        return new SignalWorkspace(std::move(document), worker, parent);
    return new StrokeWorkspace(std::move(document), worker, parent);
}

} // namespace

WorkspaceTabs::WorkspaceTabs(Saver& saver) : m_saver(saver) {
    setMovable(true);
    tabBar()->setDrawBase(false);
    tabBar()->setAccessibleName(tr("Open documents"));
}

Workspace& WorkspaceTabs::add(std::unique_ptr<Document> document, Worker& worker) {
    // Made where it will stay, as Qt restyles all that is in a widget that changes parent.
    Workspace* workspace = makeWorkspace(std::move(document), worker, findChild<QStackedWidget*>());
    const int index = addTab(workspace, {});
    QToolButton* closeButton = iconButton("close", tr("Close Tab"));
    closeButton->setIconSize({12, 12});
    closeButton->setFocusPolicy(Qt::NoFocus);
    tabBar()->setTabButton(index, QTabBar::RightSide, closeButton);
    connect(closeButton, &QToolButton::clicked, workspace,
            [this, workspace] { requestClose(*workspace); });

    const auto retitle = [this, workspace] { showTitle(*workspace); };
    connect(&workspace->document(), &Document::titleChanged, workspace, retitle);
    connect(&workspace->document().undoStack(), &QUndoStack::cleanChanged, workspace, retitle);
    retitle();
    setCurrentIndex(index);
    return *workspace;
}

QList<Workspace*> WorkspaceTabs::workspaces() const {
    QList<Workspace*> all;
    for (int index = 0; index < count(); ++index)
        all << static_cast<Workspace*>(widget(index));
    return all;
}

void WorkspaceTabs::step(int places) {
    if (count() > 0)
        setCurrentIndex((currentIndex() + places + count()) % count());
}

void WorkspaceTabs::showTitle(Workspace& workspace) {
    Document& document = workspace.document();
    const int index = indexOf(&workspace);
    const QString title =
        fontMetrics().elidedText(document.title(), Qt::ElideMiddle, longestTabTitle);
    setTabText(index, withoutMnemonics(title) + (document.undoStack().isClean() ? "" : " •"));
    const QString path =
        document.projectPath().isEmpty() ? document.originPath() : document.projectPath();
    setTabToolTip(index, plainToolTip(path.isEmpty() ? document.title() : path));
    emit titlesChanged();
}

void WorkspaceTabs::requestClose(Workspace& workspace, const std::function<void()>& onClosed) {
    if (workspace.document().undoStack().isClean()) {
        discard(workspace, onClosed);
        return;
    }
    setCurrentWidget(&workspace);
    auto* box = makeQuestionBox(this, tr("Unsaved Work"),
                                Text::tr("Save the work on %1 as a project?\n\nA project keeps the "
                                         "steps and settings, so that you can change them later.",
                                         workspace.document().title()),
                                QMessageBox::Save | QMessageBox::Discard);
    box->setDefaultButton(QMessageBox::Save);
    box->button(QMessageBox::Discard)->setText(tr("&Don't Save"));
    connect(box, &QDialog::finished, &workspace, [this, &workspace, onClosed](int answer) {
        if (answer == QMessageBox::Discard)
            discard(workspace, onClosed);
        else if (answer == QMessageBox::Save)
            m_saver.saveProject(
                workspace, [this, &workspace, onClosed] { requestClose(workspace, onClosed); });
    });
    box->open();
}

void WorkspaceTabs::discard(Workspace& workspace, const std::function<void()>& onClosed) {
    removeTab(indexOf(&workspace));
    // Later, as one of its own events may be on the stack.
    workspace.deleteLater();
    if (onClosed)
        onClosed();
}

} // namespace phasor
