#pragma once

#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/figure_dialog.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"
#include "ui/window/workspace_tabs.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QTemporaryDir>
#include <QTest>

#include <stdexcept>

namespace phasor::test {

/// The real main window, worked as a user would work it. Anything not found throws.
class WindowDriver {
public:
    explicit WindowDriver(gpu::Engine engine = gpu::Engine::Cpu)
        : workers(engine), window(themed(workers)) {
        window.resize(1280, 720);
        window.show();
        activate();
    }

    /// Opens a file, and waits for its first result.
    Workspace& open(const QString& path, const ReadOptions& options = {}) {
        window.opener().open({path}, options);
        return settledTab();
    }
    Workspace& open(Data data, const QString& title = "Data") {
        window.opener().openSource(Source{std::move(data)}, title);
        return settledTab();
    }
    Workspace& tab() const {
        return *found(window.tabs().current(), "a tab, after: " + notices().join('\n'));
    }

    /// Waits until no job is running and no event is waiting.
    void settle() const {
        for (int quietTurns = 0; quietTurns < 3; ++quietTurns) {
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            if (workers.live.isBusy() || workers.files.isBusy()) {
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                quietTurns = 0;
            }
        }
    }

    /// Sends a key to whatever has the focus, as in press("Ctrl+Z").
    void press(const QKeySequence& keys) {
        QWidget* modal = QApplication::activeModalWidget();
        if (modal == nullptr)
            activate();
        QTest::keySequence((modal != nullptr ? modal : &window)->windowHandle(), keys);
        settle();
    }

    /// Chooses from the menu bar by the texts without "&" and "…", as in {"File", "Export",
    /// "Result"}.
    void choose(const QStringList& path) {
        QList<QAction*> actions = window.menuBar()->actions();
        for (const QString& text : path) {
            const auto match =
                std::find_if(actions.begin(), actions.end(), [&](const QAction* action) {
                    return action->text().remove('&').remove("…") == text && action->isEnabled();
                });
            QAction* action =
                found(match == actions.end() ? nullptr : *match, "the menu entry " + text);
            if (QMenu* menu = action->menu()) {
                emit menu->aboutToShow();
                actions = menu->actions();
            } else {
                action->trigger();
            }
        }
        settle();
    }

    /// Clicks the visible button with this text, in the dialog if one is open.
    void click(const QString& text) {
        QWidget* top = QApplication::activeModalWidget();
        QAbstractButton* match = nullptr;
        for (auto* button : (top != nullptr ? top : &window)->findChildren<QAbstractButton*>())
            if (button->isVisible() && (button->text().remove('&').remove("…") == text ||
                                        button->accessibleName() == text))
                match = button;
        QTest::mouseClick(found(match, "the button " + text), Qt::LeftButton, {},
                          {8, match != nullptr ? match->height() / 2 : 0});
        settle();
    }

    /// Takes an export's settings as they are, if it asks for any.
    void acceptExportSettings() {
        if (auto* settings = qobject_cast<ExportDialog*>(QApplication::activeModalWidget())) {
            QTest::keyClick(settings, Qt::Key_Return);
            settle();
        } else if (qobject_cast<FigureDialog*>(QApplication::activeModalWidget()) != nullptr) {
            click("Export");
        }
    }

    /// Gives the open file dialog a name, and presses Enter. A file of that whole name may be
    /// replaced.
    void answerFileDialog(const QString& path, bool replaces = true) {
        acceptExportSettings();
        auto* dialog =
            found(qobject_cast<QFileDialog*>(QApplication::activeModalWidget()), "a file dialog");

        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
        settle();
        if (const QWidget* box = QApplication::activeModalWidget();
            replaces && box != nullptr && box->windowTitle() == "File Exists" &&
            !QFileInfo(path).suffix().isEmpty())
            click("Replace");
    }

    /// Exports through the menu and the dialog, to a scratch file, and returns its path.
    QString exportAs(const QString& title, const QString& fileName) {
        choose({"File", "Export", title});
        answerFileDialog(scratch(fileName));
        return scratch(fileName);
    }

    /// Presses, moves in steps, and releases, in the widget's pixels.
    void drag(QWidget* widget, QPoint from, QPoint to, int steps = 6) {
        QTest::mousePress(widget, Qt::LeftButton, {}, from);
        for (int step = 1; step <= steps; ++step)
            QTest::mouseMove(widget, from + (to - from) * step / steps);
        QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
        settle();
    }

    /// The window's notices, and then the current tab's.
    QStringList notices() const {
        const Workspace* current = window.tabs().current();
        return window.notices().texts() +
               (current != nullptr ? current->notices().texts() : QStringList());
    }

    QString scratch(const QString& fileName) const { return m_scratch.filePath(fileName); }

    Workers workers;
    MainWindow window;

private:
    template <class T>
    static T* found(T* pointer, const QString& what) {
        if (pointer == nullptr)
            throw std::runtime_error("the window lacks " + what.toStdString());
        return pointer;
    }

    static Workers& themed(Workers& workers) {
        if (qApp->styleSheet().isEmpty())
            setDarkTheme(true);
        return workers;
    }

    /// Shortcuts reach only the active window, and other tests may share the display.
    void activate() {
        if (!QTest::qWaitForWindowExposed(&window))
            throw std::runtime_error("the window did not appear");
        QApplication::setActiveWindow(&window);
    }

    Workspace& settledTab() const {
        settle();
        return tab();
    }

    QTemporaryDir m_scratch;
};

} // namespace phasor::test
