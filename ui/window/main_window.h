#pragma once

#include "ui/window/autosaver.h"
#include "ui/window/opener.h"
#include "ui/window/saver.h"
#include "ui/window/source_watcher.h"

#include <QMainWindow>

class QStackedWidget;

namespace phasor {

class Menus;
class StatusBar;
class WorkspaceTabs;

/// Joins the tabs, the menus, the status bar, and the parts that open and save.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workers& workers);
    ~MainWindow() override;

    Workers& workers() const { return m_workers; }
    Opener& opener() { return m_opener; }
    Saver& saver() { return m_saver; }
    WorkspaceTabs& tabs() const { return *m_tabs; }
    StatusBar& status() const { return *m_status; }
    /// Messages that belong to no tab.
    NoticeBar& notices() const { return *m_notices; }
    /// The files that the tabs show, which nothing may overwrite.
    QStringList openInputs() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void prepareForOpenGl();
    void leaveOpenGl();
    void addTab(Opened opened);
    void showCurrentTab();
    void showTitle();

    Workers& m_workers;
    Opener m_opener;
    Saver m_saver;
    Autosaver m_autosaver;
    SourceWatcher m_sources;
    NoticeBar* m_notices;
    WorkspaceTabs* m_tabs;
    StatusBar* m_status;
    QStackedWidget* m_pages;
    Menus* m_menus;
    bool m_closeAfterWrites = false;
};

} // namespace phasor
