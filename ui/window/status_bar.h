#pragma once

#include "app/document/worker.h"

#include <QPointer>
#include <QStatusBar>
#include <QTimer>

class QLabel;
class QMenu;
class QProgressBar;
class QToolButton;

namespace phasor {

class Workspace;

/// The hint or readout, the progress of long work, what the data is, and the engine switch.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Workers& workers);

    /// Follows a tab, whichever is in front.
    void watch(Workspace& workspace);
    /// None on the welcome page.
    void setCurrent(Workspace* workspace);
    /// Takes the hint's place for a few seconds. A notice would push the views about.
    void announce(const QString& news);
    QMenu* engineMenu() const { return m_engineMenu; }

private:
    void makeEngineMenu();
    void markUnavailableEngines();
    void showTexts();
    void showEngine(gpu::Engine used, std::optional<double> milliseconds);
    void showProgress();

    Workers& m_workers;
    QPointer<Workspace> m_current;
    Worker* m_shownWorker = nullptr;
    QTimer m_progressTimer;
    QTimer m_newsTimer;
    QLabel* m_hint;
    QLabel* m_news;
    QWidget* m_activity;
    QLabel* m_activityLabel;
    QProgressBar* m_progress;
    QLabel* m_description;
    QToolButton* m_engineButton;
    QMenu* m_engineMenu;
};

} // namespace phasor
