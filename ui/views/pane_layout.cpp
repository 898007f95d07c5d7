#include "ui/views/pane_layout.h"

#include <QApplication>
#include <QEvent>
#include <QMenu>
#include <QSplitter>

namespace phasor {
namespace {

QSplitter* splitterOver(const QWidget* pane) {
    return qobject_cast<QSplitter*>(pane->parentWidget());
}

/// The nearest part of a splitter that holds the widget.
QWidget* paneAround(QWidget* widget) {
    while (widget != nullptr && splitterOver(widget) == nullptr)
        widget = widget->parentWidget();
    return widget;
}

QList<QWidget*> shownBeside(const QWidget* pane) {
    QList<QWidget*> others;
    const QSplitter* splitter = splitterOver(pane);
    for (int index = 0; splitter != nullptr && index < splitter->count(); ++index)
        if (QWidget* other = splitter->widget(index); other != pane && !other->isHidden())
            others << other;
    return others;
}

} // namespace

PaneLayout::PaneLayout(QSplitter& root, QWidget& sidePanel, QWidget& mainView)
    : QObject(&root), m_root(root), m_sidePanel(sidePanel), m_mainView(mainView) {
    for (QFrame* frame : root.findChildren<QFrame*>())
        if (frame->property("role") == "paneHeader")
            frame->installEventFilter(this);
}

bool PaneLayout::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::MouseButtonDblClick)
        return false;
    if (m_hiddenBefore >= 0)
        restore();
    else
        maximise(paneAround(static_cast<QWidget*>(watched)));
    return true;
}

void PaneLayout::restore() {
    while (m_hiddenBefore >= 0 && m_hidden.size() > m_hiddenBefore)
        if (const QPointer<QWidget> pane = m_hidden.takeLast())
            pane->show();
    m_hiddenBefore = -1;
}

void PaneLayout::toggleMaximised() {
    if (m_hiddenBefore >= 0)
        return restore();
    QWidget* focus = QApplication::focusWidget();
    const bool isInPane =
        focus != nullptr && m_root.isAncestorOf(focus) && !m_sidePanel.isAncestorOf(focus);
    maximise(paneAround(isInPane ? focus : &m_mainView));
}

void PaneLayout::maximise(QWidget* pane) {
    if (!pane->isVisible())
        return;
    m_hiddenBefore = m_hidden.size();
    for (; pane != nullptr && pane != &m_root; pane = paneAround(pane->parentWidget()))
        for (QWidget* other : shownBeside(pane))
            hide(other);
}

void PaneLayout::hide(QWidget* pane) {
    pane->hide();
    m_hidden << pane;
}

void PaneLayout::toggleSidePanel() {
    m_sidePanel.setVisible(m_sidePanel.isHidden());
}

void PaneLayout::showAll() {
    m_hiddenBefore = 0;
    restore();
    m_sidePanel.show();
}

void PaneLayout::addActionsFor(QWidget& within, QMenu& menu) {
    QWidget* pane = paneAround(&within);
    if (m_hiddenBefore >= 0) {
        menu.addAction(tr("&Restore the Panes"), this, &PaneLayout::restore);
        return;
    }
    if (pane == nullptr || pane == &m_root || qobject_cast<QSplitterHandle*>(pane) != nullptr)
        return;
    menu.addAction(tr("&Maximise"), pane, [this, pane] { maximise(pane); });
    // The last pane of a splitter takes the splitter with it, and the last of all stays.
    QWidget* whole = pane;
    while (whole != nullptr && whole != &m_root && shownBeside(whole).isEmpty())
        whole = paneAround(whole->parentWidget());
    if (whole != nullptr && whole->parentWidget() != &m_root && whole != &m_root)
        menu.addAction(tr("&Hide"), whole, [this, whole] { hide(whole); });
    if (!m_hidden.isEmpty())
        menu.addAction(tr("Show &All Panes"), this, &PaneLayout::showAll);
}

} // namespace phasor
