#pragma once

#include "ui/workspaces/workspace.h"

#include <QTabWidget>

namespace phasor {

class Saver;

/// One tab for each open document. Unsaved work is marked, and never closed without asking.
class WorkspaceTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit WorkspaceTabs(Saver& saver);

    /// Makes the workspace that suits the document, and brings it to the front.
    Workspace& add(std::unique_ptr<Document> document, Worker& worker);
    Workspace* current() const { return qobject_cast<Workspace*>(currentWidget()); }
    QList<Workspace*> workspaces() const;
    /// Moves to a neighbouring tab, round the ends.
    void step(int places);

    /// `onClosed` is not called if the user cancels, or saving fails.
    void requestClose(Workspace& workspace, const std::function<void()>& onClosed = {});

signals:
    /// A tab's name, or whether it is saved.
    void titlesChanged();

private:
    void showTitle(Workspace& workspace);
    void discard(Workspace& workspace, const std::function<void()>& onClosed);

    Saver& m_saver;
};

} // namespace phasor
