#include "ui/window/status_bar.h"

#include "app/data/describe.h"
#include "ui/panels/controls.h"
#include "ui/workspaces/workspace.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>
#include <QProgressBar>

namespace phasor {
namespace {

/// Shorter work shows no progress, which would only flicker.
constexpr std::chrono::milliseconds progressDelay(300);
constexpr int progressSteps = 1000;

} // namespace

StatusBar::StatusBar(Workers& workers)
    : m_workers(workers), m_hint(new ElidedLabel), m_news(new ElidedLabel("news")),
      m_activity(new QWidget), m_activityLabel(new ElidedLabel("faint")),
      m_progress(new QProgressBar), m_description(plainLabel({}, "faint")),
      m_engineButton(iconButton("engine", tr("Engine"))),
      m_engineMenu(new QMenu(tr("&Engine"), this)) {
    setSizeGripEnabled(false);
    m_hint->setContentsMargins(8, 0, 0, 0);
    m_news->setContentsMargins(8, 0, 0, 0);
    m_description->setContentsMargins(8, 0, 4, 0);
    m_activityLabel->setFixedWidth(170);
    m_activityLabel->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_progress->setFixedWidth(110);
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress"));
    QToolButton* cancel = iconButton("close", tr("Cancel"));
    auto* row = new QHBoxLayout(m_activity);
    row->setContentsMargins({});
    row->addWidget(m_activityLabel);
    row->addWidget(m_progress);
    row->addWidget(cancel);
    m_engineButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_engineButton->setPopupMode(QToolButton::InstantPopup);
    m_engineButton->setMenu(m_engineMenu);
    m_engineButton->setToolTip(
        tr("The engine that ran the last update, and how long that took. Click to switch."));
    // The width stays put while the time changes during a drag.
    m_engineButton->setMinimumWidth(fontMetrics().horizontalAdvance("fragment, 000 ms") + 40);
    // Permanent, or hovering over a menu would blank the hint.
    addPermanentWidget(m_hint, 1);
    addPermanentWidget(m_news, 1);
    addPermanentWidget(m_activity);
    addPermanentWidget(m_description);
    addPermanentWidget(m_engineButton);
    m_activity->hide();
    m_news->hide();

    m_newsTimer.setSingleShot(true);
    connect(&m_newsTimer, &QTimer::timeout, m_news, &QWidget::hide);
    connect(&m_newsTimer, &QTimer::timeout, m_hint, &QWidget::show);
    connect(cancel, &QToolButton::clicked, this, [this] {
        if (m_shownWorker != nullptr)
            m_shownWorker->cancelRunningJob();
    });
    m_progressTimer.setInterval(100);
    connect(&m_progressTimer, &QTimer::timeout, this, &StatusBar::showProgress);
    for (const Worker* worker : {&workers.live, &workers.files})
        connect(worker, &Worker::busyChanged, this, &StatusBar::showProgress);
    connect(&workers.live, &Worker::engineChanged, this,
            [this] { showEngine(m_workers.live.engine(), {}); });
    makeEngineMenu();
    showEngine(workers.live.engine(), {});
}

void StatusBar::makeEngineMenu() {
    const std::pair<gpu::Engine, QString> choices[] = {
        {gpu::Engine::Auto, tr("&auto: the quickest for each job")},
        {gpu::Engine::Compute, tr("&compute: OpenGL 4.3 compute shaders")},
        {gpu::Engine::Fragment, tr("&fragment: OpenGL 3.3 ping-pong")},
        {gpu::Engine::Radix2, tr("&radix2: the textbook, powers of two only")},
        {gpu::Engine::Cpu, tr("c&pu: FFTW on all cores")}};
    auto* group = new QActionGroup(this);
    for (const auto& [engine, text] : choices) {
        QAction* action = m_engineMenu->addAction(
            text, this, [this, chosen = engine] { m_workers.live.setEngine(chosen); });
        action->setData(static_cast<int>(engine));
        action->setCheckable(true);
        group->addAction(action);
    }
    m_engineMenu->setToolTipsVisible(true);
    connect(m_engineMenu, &QMenu::aboutToShow, this, &StatusBar::markUnavailableEngines,
            Qt::SingleShotConnection);
}

void StatusBar::markUnavailableEngines() {
    auto* lane = new JobLane(m_workers.live, tr("Testing the engines"), this);
    lane->run([](Job& job) { return job.device.engines(); },
              [this](const std::vector<gpu::EngineStatus>& engines) {
                  for (const gpu::EngineStatus& status : engines)
                      for (QAction* action : m_engineMenu->actions())
                          if (action->data() == static_cast<int>(status.engine)) {
                              action->setEnabled(status.available);
                              action->setToolTip(plainToolTip(QString::fromStdString(
                                  status.available ? status.renderer : status.reason)));
                          }
              });
}

void StatusBar::watch(Workspace& workspace) {
    connect(&workspace, &Workspace::statusTextChanged, this, &StatusBar::showTexts);
    connect(&workspace, &Workspace::announced, this, &StatusBar::announce);
    connect(&workspace.document(), &Document::sourceChanged, this,
            [this] { setCurrent(m_current); });
    connect(&workspace, &Workspace::liveJobFinished, this,
            [this, &workspace](gpu::Engine engine, double milliseconds) {
                if (m_current == &workspace && engine != gpu::Engine::Auto)
                    showEngine(engine, milliseconds);
            });
}

void StatusBar::setCurrent(Workspace* workspace) {
    m_current = workspace;
    m_description->setText(workspace != nullptr ? describe(workspace->document().source()->data)
                                                : QString());
    showTexts();
}

void StatusBar::announce(const QString& news) {
    m_news->setText(news);
    m_hint->hide();
    m_news->show();
    m_newsTimer.start(std::chrono::seconds(5));
}

void StatusBar::showTexts() {
    m_hint->setText(m_current ? m_current->statusText() : QString());
}

void StatusBar::showEngine(gpu::Engine used, std::optional<double> milliseconds) {
    const QString name = gpu::engineName(used).data();
    m_engineButton->setText(
        milliseconds ? Text::tr("%1, %2 ms", name,
                                QString::number(*milliseconds, 'f', *milliseconds < 10 ? 1 : 0))
                     : name);
    for (QAction* action : m_engineMenu->actions())
        action->setChecked(action->data() == static_cast<int>(m_workers.live.engine()));
}

void StatusBar::showProgress() {
    m_shownWorker = nullptr;
    for (Worker* worker : {&m_workers.live, &m_workers.files}) {
        const std::optional<Worker::Activity> activity = worker->activity();
        if (!activity || std::chrono::steady_clock::now() - activity->started < progressDelay)
            continue;
        m_shownWorker = worker;
        m_activityLabel->setText(activity->label);
        m_progress->setMaximum(activity->fraction < 0 ? 0 : progressSteps);
        m_progress->setValue(static_cast<int>(activity->fraction * progressSteps));
    }
    m_activity->setVisible(m_shownWorker != nullptr);
    if (!m_workers.live.isBusy() && !m_workers.files.isBusy())
        m_progressTimer.stop();
    else if (!m_progressTimer.isActive())
        m_progressTimer.start();
}

} // namespace phasor
