#pragma once

#include "app/document/examples.h"
#include "app/document/project/project.h"
#include "ui/window/errand_runner.h"

class QMimeData;

namespace phasor {

class Workspace;

/// Work that is ready for a tab.
struct Opened {
    Project project;
    QString projectPath;  ///< where it is saved, if it came from a project
    QString recoveryPath; ///< the autosave that it came from, if any
    bool unsaved = false;
    QString tip;
};

/// Reads files, pasted data and examples in the background. Several open in the order asked for.
class Opener : public ErrandRunner {
    Q_OBJECT

public:
    /// Dialogs appear over `window`.
    Opener(QWidget* window, Worker& worker, std::function<void(Opened)> onOpened);

    void askAndOpen();
    /// Lets the user say how a file is to be read, and then opens it.
    void askAndImport();
    void import(const QString& path, const ReadOptions& options);

    void open(const QStringList& paths, const ReadOptions& options = {});
    /// Reads a tab's file again, into a new tab with the same recipe and view.
    void reopen(const Workspace& workspace);
    void openExample(const Example& example);
    void openSource(Source source, const QString& title);
    /// With no step: a traced outline has no shake, and its teeth are its data.
    void openResult(Source source, const QString& title);
    /// Files, a picture, SVG, or text such as a table.
    void openTransferred(const QMimeData& data);
    static bool canOpen(const QMimeData& data);
    void recover(const QString& autosavePath);

private:
    void openProject(const QString& path, bool recovered, const QString& movedSource = {});
    void askForMovedSource(const QString& path, bool recovered, const QString& oldPlace);
    void openMade(const QString& title, const std::function<Source(Job&)>& make,
                  const Errands::OnFailure& onFailure = {});

    QWidget* m_window;
    std::function<void(Opened)> m_onOpened;
};

} // namespace phasor
