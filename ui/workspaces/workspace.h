#pragma once

#include "app/document/document.h"
#include "app/document/job_lane.h"
#include "app/document/worker.h"
#include "app/measure/measurement.h"
#include "ui/panels/notice_bar.h"
#include "ui/workspaces/export.h"

#include <QJsonObject>
#include <QKeySequence>
#include <QWidget>

class QActionGroup;
class QMenu;
class QMimeData;
class QSplitter;
class QVBoxLayout;

namespace phasor {

class MeasurementPane;
class PaneLayout;
class Section;

/// How a tool or command appears in the toolbar and the menus.
struct ActionSpec {
    QString icon; ///< a name for icon()
    QString text;
    QKeySequence shortcut;
    QString tip; ///< in plain words; a tool's is the hint in the status bar while it is chosen
};

QAction* makeAction(const ActionSpec& spec, QObject* parent, const std::function<void()>& run = {});

/// The frame of a tab: notices on top, data on the left, spectrum on the right, steps at the
/// side. Ctrl shortcuts belong to the window; tools and commands use single keys.
class Workspace : public QWidget {
    Q_OBJECT

public:
    Workspace(std::unique_ptr<Document> document, Worker& worker, QWidget* parent);
    ~Workspace() override;

    Document& document() const { return *m_document; }
    Worker& worker() const { return m_worker; }
    NoticeBar& notices() const { return *m_notices; }

    /// Mouse tools, of which one is chosen. The first is the default, and Escape returns to it.
    QAction* addTool(const ActionSpec& spec);
    /// A labelled toolbar button, such as Denoise. All are in the Tools menu too.
    QAction* addCommand(const ActionSpec& spec, const std::function<void()>& run);
    /// In the Tools menu alone.
    QAction* addMenuCommand(const ActionSpec& spec, const std::function<void()>& run);
    /// In the View menu.
    QAction* addViewCommand(const ActionSpec& spec, const std::function<void()>& run);
    /// An entry of the Add menu, after the four pass bands.
    void addStepChoice(const QString& iconName, const QString& text,
                       const std::function<Action()>& make);
    /// Appends to the side panel, under Steps and Settings.
    Section* addSection(const QString& title, QWidget* content, bool open = true);
    /// For the chosen tool's options: at the top, where no list of steps can push it from view.
    Section* addToolSection(const QString& title, QWidget* content);
    /// A lane whose failures and warnings become notices. The first made is the live one, whose
    /// engine and time the status bar shows.
    JobLane& addLane(const QString& label);

    /// The cursor's readout; empty brings the hint back.
    void setReadout(const QString& text);
    /// Overrides the chosen tool's hint until the tool changes.
    void setHint(const QString& text);

    QList<QAction*> tools() const;
    const QList<QAction*>& commands() const { return m_commands; }
    const QList<QAction*>& menuCommands() const { return m_menuCommands; }
    const QList<QAction*>& viewCommands() const { return m_viewCommands; }
    QMenu* addStepMenu() const { return m_addMenu; }
    QString statusText() const { return m_readout.isEmpty() ? m_hint : m_readout; }

    /// The result first.
    virtual std::vector<Export> exports() = 0;
    /// How the figure of the export with that suffix was last styled in this tab, or else on this
    /// computer.
    FigureStyle figureStyle(const QString& suffix) const;
    void rememberFigureStyle(const QString& suffix, FigureStyle style);
    PaneLayout& panes() const { return *m_panes; }
    /// A snapshot of what measurements are of; what it returns runs on the worker.
    virtual std::function<Subject(Job&)> subject() const;
    /// Counted from 0.
    virtual int pageInView() const { return 0; }
    /// With the settings of the views.
    virtual Measurement suggest(const Measurement& usual) const { return usual; }
    /// Whether it suits the data.
    bool offers(const Measurement& usual) const;
    MeasurementPane& measurementPane() const { return *m_measurementPane; }
    QMenu* measureMenu() const { return m_measureMenu; }
    /// What a project file keeps of the view. Restoring must accept anything, and come before the
    /// first result has arrived.
    QJsonObject viewState() const;
    void restoreViewState(const QJsonObject& state);
    /// The files whose data is shown.
    virtual QStringList inputFiles() const { return {m_document->originPath()}; }
    /// These two return whether the tab has its own use for Copy, and for what is pasted.
    virtual bool copySelection() { return false; }
    virtual bool paste(const QMimeData& /*data*/) { return false; }

    /// From now on, draws without OpenGL.
    virtual void leaveOpenGl() {}
    /// Undoes zooming and panning: View > Fit. The default fits every PlotView.
    virtual void fitViews();
    /// A sensible first band for the Add menu.
    virtual Band suggestBand(Band::Type type) const;

    /// The same for a step that is in that menu by its own label.
    virtual Action suggestStep(const Action& usual) const { return usual; }
    /// The part of the data that the user has selected.
    virtual Scope selectedScope() const = 0;
    /// What takes the focus when the tab is chosen. It is not a focus proxy, as with one Qt 6.4
    /// cuts the tab out of the window's Tab order.
    QWidget& mainView() const { return *m_mainView; }

    QString lastSaveFolder; ///< where this tab last saved anything

signals:
    void statusTextChanged();
    void subjectChanged();
    void exportRequested(const phasor::Export& what);
    void copyRequested(const phasor::Export& what);
    /// Says in the status bar that something has worked. A notice would push the views aside.
    void announced(const QString& news);
    void liveJobFinished(phasor::gpu::Engine engine, double milliseconds);
    /// Asks the window for a new tab.
    void openRequested(const phasor::Source& source, const QString& title);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

    virtual QJsonObject ownViewState() const = 0;
    virtual void restoreOwnViewState(const QJsonObject& state) = 0;
    /// The parent that the panes will have.
    QSplitter* views() const { return m_views; }
    /// Call once, from the constructor.
    void setPanes(QWidget* dataPane, QWidget* spectrumPane, QWidget* mainView);
    /// Starts the jobs that bring the views up to date. It is called once after construction, and
    /// whenever the source, the recipe or the engine has changed.
    virtual void refresh() = 0;

private:
    QWidget* makeSidePanel(QWidget* parent);
    QString layoutKey(const QString& splitter) const;

    std::unique_ptr<Document> m_document;
    Worker& m_worker;
    NoticeBar* m_notices;
    QActionGroup* m_tools;
    QMenu* m_addMenu;
    QMenu* m_measureMenu;
    MeasurementPane* m_measurementPane = nullptr;
    QVBoxLayout* m_sections = nullptr;
    QWidget* m_sidePanel = nullptr;
    QSplitter* m_views = nullptr;
    PaneLayout* m_panes = nullptr;
    QJsonObject m_figureStyles;
    QWidget* m_mainView = nullptr;
    QList<QAction*> m_commands;
    QList<QAction*> m_menuCommands;
    QList<QAction*> m_viewCommands;
    QString m_readout;
    QString m_hint;
    int m_laneCount = 0;
};

} // namespace phasor
