#include "ui/help/command_list.h"

#include "app/data/error.h"

#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QTimer>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace phasor {
namespace {

class CommandList : public QDialog {
public:
    explicit CommandList(QMenuBar& menuBar) : QDialog(menuBar.window()) {
        setWindowTitle(Text::tr("Find a Command"));
        setAttribute(Qt::WA_DeleteOnClose);
        m_search->setPlaceholderText(Text::tr("Type what you want to do"));
        m_search->setAccessibleName(windowTitle());
        m_list->setColumnCount(3);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setAccessibleName(Text::tr("Commands"));
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        auto* column = new QVBoxLayout(this);
        column->addWidget(m_search);
        column->addWidget(m_list);
        resize(600, 420);
        gather(menuBar.actions(), {});
        narrow({});
        connect(m_search, &QLineEdit::textChanged, this, &CommandList::narrow);
        connect(m_search, &QLineEdit::returnPressed, this, &CommandList::runCurrent);
        connect(m_list, &QTreeWidget::itemClicked, this, &CommandList::runCurrent);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const QTreeWidgetItem* current = m_list->currentItem();
        if (current == nullptr || (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down))
            return QDialog::keyPressEvent(event);
        if (QTreeWidgetItem* next = event->key() == Qt::Key_Up ? m_list->itemAbove(current)
                                                               : m_list->itemBelow(current))
            m_list->setCurrentItem(next);
    }

private:
    void gather(const QList<QAction*>& actions, const QStringList& path) {
        for (QAction* action : actions) {
            if (!action->isEnabled() || !action->isVisible() || action->isSeparator())
                continue;
            const QString name = action->text().replace("&&", "\n").remove('&').replace('\n', '&');
            if (QMenu* menu = action->menu()) {
                // Some menus are filled only when they open.
                emit menu->aboutToShow();
                gather(menu->actions(), path + QStringList(name));
                emit menu->aboutToHide();
                continue;
            }
            auto* item = new QTreeWidgetItem(
                m_list,
                {name, path.join(" › "), action->shortcut().toString(QKeySequence::NativeText)});
            item->setToolTip(0, action->toolTip());
            item->setData(0, Qt::UserRole, m_actions.size());
            for (const int faint : {1, 2})
                item->setForeground(faint, palette().placeholderText());
            m_actions << action;
        }
    }

    /// A command matches by its name, its menu or its tip. The first that does by name is chosen.
    void narrow(const QString& text) {
        const QStringList words = text.simplified().remove('-').split(' ');
        const auto holdsAll = [&](QString said) {
            said.remove('-');
            return std::ranges::all_of(words, [&](const QString& word) {
                return said.contains(word, Qt::CaseInsensitive);
            });
        };
        QTreeWidgetItem* best = nullptr;
        for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
            QTreeWidgetItem* item = m_list->topLevelItem(row);
            item->setHidden(
                !holdsAll(item->text(0) + ' ' + item->text(1) + ' ' + item->toolTip(0)));
            if (!item->isHidden() &&
                (best == nullptr || (!holdsAll(best->text(0)) && holdsAll(item->text(0)))))
                best = item;
        }
        m_list->setCurrentItem(best);
    }

    void runCurrent() {
        if (m_list->currentItem() == nullptr)
            return;
        // Once this has closed, as the command may open a dialog of its own.
        if (const QPointer<QAction> action =
                m_actions[m_list->currentItem()->data(0, Qt::UserRole).toInt()])
            QTimer::singleShot(0, action, &QAction::trigger);
        accept();
    }

    QLineEdit* m_search = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
    QList<QPointer<QAction>> m_actions;
};

} // namespace

void showCommandList(QMenuBar& menuBar) {
    (new CommandList(menuBar))->open();
}

} // namespace phasor
