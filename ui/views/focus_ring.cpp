#include "ui/views/focus_ring.h"

#include <QFocusEvent>

namespace phasor {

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
