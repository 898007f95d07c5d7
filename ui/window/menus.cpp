#include "ui/window/menus.h"

#include "ui/dialogs/batch_dialog.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/dialogs/help_dialogs.h"
#include "ui/help/command_list.h"
#include "ui/help/fft_tour.h"
#include "ui/help/manual.h"
#include "ui/panels/controls.h"
#include "ui/views/pane_layout.h"
#include "ui/window/application.h"
#include "ui/window/main_window.h"
#include "ui/window/status_bar.h"
#include "ui/window/workspace_tabs.h"
#include "ui/workspaces/measurement_pane.h"

#include <QActionGroup>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenuBar>
#include <QToolBar>

namespace phasor {

namespace {

/// That of the measurement in view, or of the selected step, or of the tab's kind of data.
QString manualPageFor(const Workspace* tab) {
    if (tab == nullptr)
        return "walkthroughs.md";
    const Document& document = tab->document();
    if (document.kind() == Kind::Strokes)
        return "strokes.md";
    if (document.kind() == Kind::Signal) {
        const Measurement* shown = tab->measurementPane().current();
        return shown != nullptr && !infoOf(*shown).isBrief &&
                       !std::holds_alternative<TimeFrequency>(*shown)
                   ? "measurements.md"
                   : "signals.md";
    }
    if (document.selectedStep() < 0)
        return "images.md";
    return std::visit(Cases{[](const Pattern&) { return "image-analysis.md#remove-pattern"; },
                            [](const Level&) { return "image-analysis.md#level"; },
                            [](const Denoise&) { return "image-analysis.md#denoise"; },
                            [](const KeepLattice&) { return "image-analysis.md#keep-lattice"; },
                            [](const auto&) { return "images.md"; }},
                      document.rows()[document.selectedStep()].action);
}

} // namespace

Menus::Menus(MainWindow& window) : QObject(&window), m_window(window) {
    makeFileMenu();
    makeEditMenu();
    makeViewMenu();
    m_toolsMenu = window.menuBar()->addMenu(tr("&Tools"));
    makeHelpMenu();
    makeToolBar();
}

QAction* Menus::add(QMenu* menu, const ActionSpec& spec, const std::function<void()>& run) {
    QAction* action = makeAction(spec, this, run);
    menu->addAction(action);
    return action;
}

QAction* Menus::addForTab(QMenu* menu, const ActionSpec& spec, const TabCommand& run) {
    m_tabActions << add(menu, spec, [this, run] { run(*m_window.tabs().current()); });
    return m_tabActions.last();
}

void Menus::makeFileMenu() {
    Opener& opener = m_window.opener();
    Saver& saver = m_window.saver();
    QMenu* menu = m_window.menuBar()->addMenu(tr("&File"));
    m_newDrawing = add(menu,
                       {"new-drawing", tr("&New Drawing"), QKeySequence::New,
                        tr("Draw with the mouse or a tablet")},
                       [&opener] { opener.openSource(Source{Strokes()}, tr("Drawing")); });
    m_open = add(menu,
                 {"open", tr("&Open…"), QKeySequence::Open,
                  tr("An image, a recording, a table, pen strokes or a project")},
                 [&opener] { opener.askAndOpen(); });
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(recent); });
    QMenu* examplesMenu = menu->addMenu(tr("Open Exa&mple"));
    for (const Example& example : examples())
        examplesMenu->addAction(example.title, this,
                                [&opener, example] { opener.openExample(example); });
    add(menu, {{}, tr("&Import…"), tr("Ctrl+I")}, [&opener] { opener.askAndImport(); });
    addForTab(menu, {{}, tr("Reopen &with Options…")}, [&opener](Workspace& tab) {
        if (tab.document().originPath().isEmpty())
            tab.notices().post({tr("This tab did not come from a file."), Notice::Level::News});
        else
            opener.import(tab.document().originPath(), tab.document().source()->options);
    });
    menu->addSeparator();

    m_export = addForTab(
        menu,
        {"export", tr("&Export Result…"), tr("Ctrl+E"), tr("Write the filtered data to a file")},
        [&saver](Workspace& tab) { saver.askAndExport(tab, tab.exports().front()); });
    m_export->setIconText(tr("Export"));
    m_exportMenu = menu->addMenu(tr("E&xport"));
    listExports(m_exportMenu,
                [&saver](Workspace& tab, const Export& what) { saver.askAndExport(tab, what); });
    addForTab(menu, {{}, tr("Apply to &Files…"), tr("Ctrl+B")}, [this](Workspace& tab) {
        (new BatchDialog(tab.document(), m_window.openInputs(), tab.worker(), &tab))->open();
    });
    menu->addSeparator();

    addForTab(menu, {"save", tr("&Save Project"), QKeySequence::Save},
              [&saver](Workspace& tab) { saver.saveProject(tab); });
    addForTab(menu, {{}, tr("Save Project &As…"), tr("Ctrl+Shift+S")},
              [&saver](Workspace& tab) { saver.askAndSaveProject(tab); });
    addForTab(menu, {{}, tr("Save Reci&pe…")},
              [&saver](Workspace& tab) { saver.askAndSaveRecipe(tab); });
    addForTab(menu, {{}, tr("&Load Recipe…")}, askAndLoadRecipe);
    menu->addSeparator();
    addForTab(menu, {{}, tr("&Close Tab"), tr("Ctrl+W")},
              [this](Workspace& tab) { m_window.tabs().requestClose(tab); });
    add(menu, {{}, tr("&Quit"), tr("Ctrl+Q")}, [this] { m_window.close(); });
}

void Menus::makeEditMenu() {
    Saver& saver = m_window.saver();
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Edit"));
    m_undo = add(menu, {"undo", tr("&Undo"), QKeySequence::Undo, tr("Take back the last change")},
                 [this] { m_undoGroup.undo(); });
    m_redo = add(menu, {"redo", tr("&Redo"), tr("Ctrl+Shift+Z"), tr("Make the change again")},
                 [this] { m_undoGroup.redo(); });
    m_redo->setShortcuts({m_redo->shortcut(), tr("Ctrl+Y")});
    for (QAction* action : {m_undo, m_redo}) {
        action->setIconText(action->iconText());
        action->setEnabled(false);
    }
    connect(&m_undoGroup, &QUndoGroup::canUndoChanged, m_undo, &QAction::setEnabled);
    connect(&m_undoGroup, &QUndoGroup::canRedoChanged, m_redo, &QAction::setEnabled);
    connect(menu, &QMenu::aboutToShow, this, [this] {
        m_undo->setText(Text::tr("&Undo %1", withoutMnemonics(m_undoGroup.undoText())));
        m_redo->setText(Text::tr("&Redo %1", withoutMnemonics(m_undoGroup.redoText())));
    });
    connect(menu, &QMenu::aboutToHide, this, [this] {
        m_undo->setText(tr("&Undo"));
        m_redo->setText(tr("&Redo"));
    });
    menu->addSeparator();

    addForTab(menu, {{}, tr("&Copy Result"), QKeySequence::Copy}, [&saver](Workspace& tab) {
        if (!tab.copySelection())
            saver.copyResult(tab);
    });
    listExports(menu->addMenu(tr("C&opy")),
                [&saver](Workspace& tab, const Export& what) { saver.copy(tab, what); });
    addForTab(menu, {{}, tr("Copy as Co&mmand"), tr("Ctrl+Shift+C")},
              [&saver](Workspace& tab) { saver.copyCommand(tab); });
    m_paste = add(
        menu,
        {"paste", tr("&Paste"), QKeySequence::Paste,
         tr("Open a copied picture, table of numbers or file, or add copied SVG to the drawing")},
        [this] {
            Workspace* tab = m_window.tabs().current();
            if (const QMimeData* copied = QGuiApplication::clipboard()->mimeData();
                copied != nullptr && (tab == nullptr || !tab->paste(*copied)))
                m_window.opener().openTransferred(*copied);
        });
}

void Menus::makeViewMenu() {
    QMenu* menu = m_viewMenu = m_window.menuBar()->addMenu(tr("&View"));
    m_fit = addForTab(menu, {"fit", tr("&Fit"), tr("Ctrl+0")}, &Workspace::fitViews);
    menu->addSeparator();
    addForTab(menu,
              {{},
               tr("&Maximise Pane"),
               tr("Ctrl+M"),
               tr("Give the window to one pane, or take it back")},
              [](Workspace& tab) { tab.panes().toggleMaximised(); });
    addForTab(menu, {{}, tr("&Side Panel"), Qt::Key_F9, tr("Hide or show the steps and settings")},
              [](Workspace& tab) { tab.panes().toggleSidePanel(); });
    addForTab(menu, {{}, tr("Show &All Panes")}, [](Workspace& tab) { tab.panes().showAll(); });
    menu->addSeparator();
    addForTab(menu, {{}, tr("&Next Tab"), tr("Ctrl+Tab")},
              [this](Workspace&) { m_window.tabs().step(1); });
    addForTab(menu, {{}, tr("&Previous Tab"), tr("Ctrl+Shift+Tab")},
              [this](Workspace&) { m_window.tabs().step(-1); });
    menu->addSeparator();
    QMenu* themeMenu = menu->addMenu(tr("&Theme"));
    auto* themes = new QActionGroup(this);
    for (const auto& [name, theme] : {std::pair(tr("Follow the &System"), ThemeChoice::System),
                                      {tr("&Light"), ThemeChoice::Light},
                                      {tr("&Dark"), ThemeChoice::Dark}}) {
        QAction* action = themes->addAction(
            add(themeMenu, {{}, name}, [choice = theme] { chooseTheme(choice); }));
        action->setCheckable(true);
        action->setChecked(chosenTheme() == theme);
    }
    menu->addMenu(m_window.status().engineMenu());
    add(menu, {{}, tr("&Cancel Running Job"), tr("Ctrl+.")}, [this] {
        m_window.workers().live.cancelRunningJob();
        m_window.workers().files.cancelRunningJob();
    });
}

void Menus::makeHelpMenu() {
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Help"));
    add(menu, {{}, tr("&Manual"), Qt::Key_F1},
        [this] { showManual(m_window, manualPageFor(m_window.tabs().current())); });
    add(menu, {{}, tr("Find a &Command…"), tr("Ctrl+K")},
        [this] { showCommandList(*m_window.menuBar()); });
    add(menu, {{}, tr("How the &FFT Works")}, [this] {
        const Workspace* tab = m_window.tabs().current();
        const bool hasImage = tab != nullptr && tab->document().kind() == Kind::Image;
        showFftTour(m_window, m_window.workers().live,
                    hasImage ? std::optional(tab->document().image()) : std::nullopt,
                    hasImage ? tab->pageInView() : 0);
    });
    add(menu, {{}, tr("&Shortcuts"), Qt::SHIFT | Qt::Key_F1},
        [this] { showShortcuts(*m_window.menuBar(), &m_window); });
    add(menu, {{}, tr("&About Phasor")}, [this] { showAbout(&m_window, m_window.workers().live); });
}

void Menus::makeToolBar() {
    m_toolBar = m_window.addToolBar(tr("Toolbar"));
    m_toolBar->setMovable(false);
    m_toolBar->setIconSize({20, 20});
    m_open->setIconText(tr("Open"));
    addLabelledButton(m_open);
    addLabelledButton(m_export);
    QToolButton* moreExports = iconButton("expanded", tr("Export figures and numbers"));
    moreExports->setMenu(m_exportMenu);
    moreExports->setPopupMode(QToolButton::InstantPopup);
    m_tabActions << m_toolBar->addWidget(moreExports);
    m_toolBar->addSeparator();
    m_toolBar->addActions({m_undo, m_redo});
    m_fixedButtons = m_toolBar->actions().size();
}

void Menus::addLabelledButton(QAction* action) {
    m_toolBar->addAction(action);
    static_cast<QToolButton*>(m_toolBar->widgetForAction(action))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void Menus::listRecentFiles(QMenu* menu) {
    menu->clear();
    const QStringList paths = recentFiles();
    for (const QString& path : paths) {
        const QFileInfo file(path);
        const QString folder = menu->fontMetrics().elidedText(file.path(), Qt::ElideMiddle, 280);
        menu->addAction(withoutMnemonics(file.fileName() + "  –  " + folder), this,
                        [this, path] { m_window.opener().open({path}); });
    }
    menu->addSeparator();
    menu->addAction(tr("&Clear List"), this, clearRecentFiles)->setEnabled(!paths.isEmpty());
}

void Menus::listExports(QMenu* menu, const std::function<void(Workspace&, const Export&)>& run) {
    m_tabActions << menu->menuAction();
    connect(menu, &QMenu::aboutToShow, this, [this, menu, run] {
        menu->clear();
        Workspace* tab = m_window.tabs().current();
        if (tab == nullptr)
            return;
        const bool toFile = menu == m_exportMenu;
        for (const Export& what : tab->exports())
            if (what.isListed)
                menu->addAction(toFile ? what.title + "…" : what.title, tab,
                                [tab, what, run] { run(*tab, what); });
    });
}

void Menus::setCurrent(Workspace* workspace) {
    for (QAction* action : std::as_const(m_tabActions))
        action->setEnabled(workspace != nullptr);
    for (QAction* action : m_toolBar->actions().mid(m_fixedButtons))
        m_toolBar->removeAction(action);
    for (QAction* action : m_viewMenu->actions().first(m_viewMenu->actions().indexOf(m_fit)))
        m_viewMenu->removeAction(action);
    // This deletes the separators, which the toolbar shares.
    m_toolsMenu->clear();
    m_toolsMenu->menuAction()->setEnabled(workspace != nullptr);
    if (workspace == nullptr) {
        m_undoGroup.setActiveStack(nullptr);
        return;
    }
    m_undoGroup.addStack(&workspace->document().undoStack());
    m_undoGroup.setActiveStack(&workspace->document().undoStack());

    m_viewMenu->insertActions(m_fit, workspace->viewCommands());
    m_toolsMenu->addMenu(workspace->addStepMenu());
    m_toolsMenu->addMenu(workspace->measureMenu());
    m_toolBar->addAction(m_toolsMenu->addSeparator());
    m_toolsMenu->addActions(workspace->tools());
    m_toolBar->addActions(workspace->tools());
    m_toolBar->addAction(m_toolsMenu->addSeparator());
    m_toolsMenu->addActions(workspace->commands());
    for (QAction* command : workspace->commands())
        addLabelledButton(command);
    m_toolsMenu->addSeparator();
    m_toolsMenu->addActions(workspace->menuCommands());
}

} // namespace phasor
