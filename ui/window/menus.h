#pragma once

#include "ui/workspaces/workspace.h"

#include <QUndoGroup>

class QToolBar;

namespace phasor {

class MainWindow;

/// The window's menu bar and toolbar, with the current tab's tools and exports in them.
class Menus : public QObject {
    Q_OBJECT

public:
    explicit Menus(MainWindow& window);

    /// None on the welcome page.
    void setCurrent(Workspace* workspace);
    /// Open, Paste and New Drawing.
    QList<QAction*> startingActions() const { return {m_open, m_paste, m_newDrawing}; }

private:
    using TabCommand = std::function<void(Workspace&)>;

    QAction* add(QMenu* menu, const ActionSpec& spec, const std::function<void()>& run);
    /// Enabled only while a tab is open.
    QAction* addForTab(QMenu* menu, const ActionSpec& spec, const TabCommand& run);
    void makeFileMenu();
    void makeEditMenu();
    void makeViewMenu();
    void makeHelpMenu();
    void makeToolBar();
    void addLabelledButton(QAction* action);
    void listRecentFiles(QMenu* menu);
    void listExports(QMenu* menu, const std::function<void(Workspace&, const Export&)>& run);

    MainWindow& m_window;
    QUndoGroup m_undoGroup;
    QList<QAction*> m_tabActions;
    QAction* m_open = nullptr;
    QAction* m_paste = nullptr;
    QAction* m_newDrawing = nullptr;
    QAction* m_export = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QMenu* m_exportMenu = nullptr;
    QMenu* m_viewMenu = nullptr;
    QAction* m_fit = nullptr; ///< the tab's own view commands come before it
    QMenu* m_toolsMenu = nullptr;
    QToolBar* m_toolBar = nullptr;
    qsizetype m_fixedButtons = 0;
};

} // namespace phasor
