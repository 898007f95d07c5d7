#include "ui/window/main_window.h"

#include "ui/dialogs/import_dialog.h"
#include "ui/panels/controls.h"
#include "ui/theme/icons.h"
#include "ui/window/menus.h"
#include "ui/window/reset_watcher.h"
#include "ui/window/status_bar.h"
#include "ui/window/welcome_page.h"
#include "ui/window/workspace_tabs.h"
#include "ui/workspaces/image/views/canvas.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMimeData>
#include <QOpenGLWidget>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace phasor {
namespace {

constexpr const char* geometryKey = "window/geometry";

void takeFirstSize(QWidget& window) {
    const QSize comfortable(1440, 900);
    const QSize room = window.screen()->availableSize();
    window.resize(comfortable.boundedTo(room));
    // Otherwise the title bar would push the status bar off a small screen.
    if (room.height() < comfortable.height() + 50)
        window.setWindowState(Qt::WindowMaximized);
}

} // namespace

MainWindow::MainWindow(Workers& workers)
    : m_workers(workers),
      m_opener(this, workers.files, [this](Opened opened) { addTab(std::move(opened)); }),
      m_saver(workers.live, [this] { return openInputs(); }), m_autosaver(workers.files),
      m_sources(workers.files, m_opener), m_notices(new NoticeBar),
      m_tabs(new WorkspaceTabs(m_saver)), m_status(new StatusBar(workers)),
      m_pages(new QStackedWidget), m_menus(new Menus(*this)) {
    if (viewerFor(workers.live.engine()) == live::Viewer::OpenGl)
        prepareForOpenGl();
    setWindowIcon(icon("phasor"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(m_status);

    m_pages->addWidget(new WelcomePage(m_opener, workers.files, m_menus->startingActions()));
    m_pages->addWidget(m_tabs);
    setCentralWidget(stack(new QWidget, {m_notices, m_pages}, m_pages));

    connect(&m_opener, &Opener::noticed, m_notices, &NoticeBar::post);
    for (const ErrandRunner* runner : std::initializer_list<ErrandRunner*>{&m_opener, &m_saver})
        connect(runner, &ErrandRunner::outdated, m_notices, &NoticeBar::dismiss);
    connect(&m_saver, &Saver::noticed, this, [this](const Notice& notice) {
        m_notices->dismiss(notice.topic);
        if (notice.level == Notice::Level::News)
            m_status->announce(notice.text);
        else
            m_notices->post(notice);
    });
    connect(&workers.live, &Worker::notice, this,
            [this](const QString& text) { m_notices->post({text}); });
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::showCurrentTab);
    connect(m_tabs, &WorkspaceTabs::titlesChanged, this, &MainWindow::showTitle);
    connect(&m_saver.errands(), &Errands::finished, this, [this](bool allSucceeded) {
        if (std::exchange(m_closeAfterWrites, false) && allSucceeded)
            close();
    });
    showCurrentTab();

    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        takeFirstSize(*this);
    if (const auto offer =
            m_autosaver.recoveryOffer([this](const QString& path) { m_opener.recover(path); }))
        m_notices->post(*offer);
}

MainWindow::~MainWindow() {
    // The tabs refer to members, which go before a widget's children do.
    m_tabs->disconnect(this);
    m_menus->setCurrent(nullptr);
    delete centralWidget();
}

void MainWindow::prepareForOpenGl() {
    // Qt closes and reopens a window when it gains its first OpenGL widget. A hidden one, there
    // from the start, spares the user that flash.
    auto* forerunner = new QOpenGLWidget(this);
    forerunner->hide();
    connect(new ResetWatcher(*this), &ResetWatcher::graphicsReset, this, [this, forerunner] {
        delete forerunner;
        leaveOpenGl();
    });
}

void MainWindow::leaveOpenGl() {
    // A reset takes every context that shares with the lost ones, and Qt makes no new share group.
    giveUpOpenGl();
    m_workers.live.setEngine(gpu::Engine::Cpu);
    for (Workspace* workspace : m_tabs->workspaces())
        workspace->leaveOpenGl();

    // Only a new native window is drawn without OpenGL.
    const QByteArray geometry = saveGeometry();
    hide();
    destroy(true, false);
    restoreGeometry(geometry);
    show();
    m_notices->post({tr("The graphics driver was reset. Your work is unharmed, and Phasor goes on "
                        "without the GPU until it is started again.")});
}

void MainWindow::addTab(Opened opened) {
    Project& project = opened.project;
    const Source described{.path = project.source.path,
                           .options = project.source.options,
                           .warnings = project.source.warnings};
    auto document =
        std::make_unique<Document>(std::move(project.source), project.recipe, project.title);
    if (!opened.projectPath.isEmpty())
        document->setProjectFile(opened.projectPath, project.fingerprint);
    if (opened.unsaved)
        document->undoStack().resetClean();

    Workspace& workspace = m_tabs->add(std::move(document), m_workers.live);
    if (!project.view.isEmpty())
        workspace.restoreViewState(project.view);
    m_status->watch(workspace);
    m_autosaver.watch(workspace, opened.recoveryPath);
    m_sources.watch(workspace);
    connect(&workspace, &Workspace::exportRequested, this,
            [this, &workspace](const Export& what) { m_saver.askAndExport(workspace, what); });
    connect(&workspace, &Workspace::copyRequested, this,
            [this, &workspace](const Export& what) { m_saver.copy(workspace, what); });
    connect(
        &workspace, &Workspace::openRequested, this,
        [this](const Source& source, const QString& title) { m_opener.openResult(source, title); });

    if (!described.warnings.isEmpty()) {
        Notice notice{withControlsNamed(described.warnings.join(" · "))};
        if (!described.path.isEmpty()) {
            notice.actionText = tr("Import Options…");
            notice.action = [this, described] {
                m_opener.import(described.path, described.options);
            };
        }
        notice.topic = "reading";
        workspace.notices().post(notice);
        // What it says of the axis is no longer true once that has another unit.
        connect(&workspace.document(), &Document::sourceChanged, &workspace,
                [&workspace, unit = described.options.axisUnit] {
                    if (workspace.document().source()->options.axisUnit != unit)
                        workspace.notices().dismiss("reading");
                });
    }
    if (!opened.tip.isEmpty())
        workspace.notices().post({opened.tip, Notice::Level::Tip});
}

void MainWindow::showCurrentTab() {
    Workspace* workspace = m_tabs->current();
    m_pages->setCurrentIndex(workspace != nullptr ? 1 : 0);
    (workspace != nullptr ? &workspace->mainView() : m_pages->currentWidget())->setFocus();
    m_menus->setCurrent(workspace);
    m_status->setCurrent(workspace);
    showTitle();
}

void MainWindow::showTitle() {
    const Workspace* workspace = m_tabs->current();
    // Qt reads "[*]" in a title as the place of the modified mark, and a doubled one as itself.
    setWindowTitle(workspace == nullptr
                       ? tr("Phasor")
                       : Text::tr("%1[*] – Phasor",
                                  QString(workspace->document().title()).replace("[*]", "[*][*]")));
    setWindowModified(workspace != nullptr && !workspace->document().undoStack().isClean());
}

QStringList MainWindow::openInputs() const {
    QStringList paths;
    for (const Workspace* workspace : m_tabs->workspaces())
        paths << workspace->inputFiles();
    return paths;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->ignore();
    if (m_saver.errands().isBusy()) {
        m_closeAfterWrites = true;
        return;
    }
    for (Workspace* workspace : m_tabs->workspaces())
        if (!workspace->document().undoStack().isClean()) {
            m_tabs->requestClose(*workspace, [this] {
                QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
            });
            return;
        }
    QSettings().setValue(geometryKey, saveGeometry());
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!Opener::canOpen(*event->mimeData()))
        return;
    // Never a move, which would tell the other program to delete its copy.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    m_opener.openTransferred(*event->mimeData());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace phasor
