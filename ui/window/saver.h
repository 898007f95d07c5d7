#pragma once

#include "ui/window/errand_runner.h"
#include "ui/workspaces/workspace.h"

namespace phasor {

/// A snapshot of the tab's work, which the worker can write as a project.
Export::Writer projectWriter(const Workspace& workspace);

/// Writes exports, projects and recipes in the background. A write goes on when its tab closes.
class Saver : public ErrandRunner {
    Q_OBJECT

public:
    /// `openInputs` lists the files that tabs were opened from, which are never overwritten.
    Saver(Worker& worker, std::function<QStringList()> openInputs);

    void askAndExport(Workspace& workspace, const Export& what);
    void askAndSaveRecipe(Workspace& workspace);
    /// Asks for a name only if the work has none. `onSaved` is called unless that or the write
    /// fails.
    void saveProject(Workspace& workspace, const std::function<void()>& onSaved = {});
    void askAndSaveProject(Workspace& workspace, const std::function<void()>& onSaved = {});

    /// Puts an export on the clipboard: a table as text with tabs, anything else as a picture.
    void copy(Workspace& workspace, const Export& what);
    void copyResult(Workspace& workspace);
    void copyCommand(const Workspace& workspace);

private:
    /// Asks for a name that can be written. With `endings`, it has one of those.
    void askForName(Workspace& workspace, const QString& title,
                    const std::vector<FileFormat>& formats, const QString& suggestion,
                    const QStringList& endings, const std::function<void(const QString&)>& chosen);
    void askAndExportFigure(Workspace& workspace, const Export& what);
    void copyFigure(const QString& title, const std::function<Figure(Job&)>& make);
    void copyNumbers(const Export& what);
    void write(const Export::Writer& writer, const QString& path,
               const std::function<void()>& onWritten = {});
    /// Asks first if the project's file is no longer what this tab last read or wrote.
    void saveUnlessChanged(Workspace& workspace, const std::function<void()>& onSaved);
    void writeProjectTo(Workspace& workspace, const QString& path,
                        const std::function<void()>& onSaved);
    void announce(const QString& news, const QStringList& warnings = {});

    std::function<QStringList()> m_openInputs;
};

/// Replaces the tab's recipe with a saved one, as one undo step.
void askAndLoadRecipe(Workspace& workspace);

} // namespace phasor
