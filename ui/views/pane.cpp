#include "ui/views/pane.h"

#include "ui/panels/controls.h"

#include <QBoxLayout>
#include <QFocusEvent>
#include <QSplitter>

namespace phasor {

Pane::Pane(const QString& title, QWidget* view) : m_title(new ElidedLabel("heading")) {
    auto* header = new QFrame;
    header->setProperty("role", "paneHeader");
    header->setFixedHeight(std::max(32, fontMetrics().height() + 14));
    m_header = new QHBoxLayout(header);
    m_header->setContentsMargins(10, 0, 6, 0);
    m_header->setSpacing(4);
    m_header->addWidget(m_title, 1);
    setTitle(title);
    if (view->accessibleName().isEmpty())
        view->setAccessibleName(title);

    stack(this, {header, view}, view);
}

void Pane::setTitle(const QString& title) {
    m_title->setText(title);
}

void Pane::addControl(QWidget* control) {
    m_header->addWidget(control);
}

void Pane::leadWith(QWidget* control) {
    m_header->insertWidget(0, control);
}

QSplitter* emptySplitter(const QString& name, Qt::Orientation orientation, QWidget* parent) {
    auto* splitter = new QSplitter(orientation, parent);
    splitter->setObjectName(name);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    return splitter;
}

QSplitter* fillSplitter(QSplitter* splitter, WeightedWidgets weightedWidgets) {
    QList<int> sizes;
    for (const auto& [widget, weight] : weightedWidgets) {
        splitter->addWidget(widget);
        // Sizes far above the real ones are scaled down in proportion.
        sizes << weight * 2000;
    }
    splitter->setSizes(sizes);
    return splitter;
}

FocusRing::FocusRing(QWidget* view) : QFrame(view) {
    setProperty("role", "focusRing");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    view->installEventFilter(this);
}

bool FocusRing::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusIn) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        setVisible(reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason);
        raise();
    } else if (event->type() == QEvent::FocusOut || event->type() == QEvent::MouseButtonPress) {
        hide();
    } else if (event->type() == QEvent::Resize) {
        resize(parentWidget()->size());
    }
    return false;
}

} // namespace phasor
