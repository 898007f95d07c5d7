#include "ui/views/frame_hold.h"

#include <QCoreApplication>

#include <utility>

namespace phasor {

FrameHold::FrameHold() {
    m_limit.setTimerType(Qt::PreciseTimer);
    connect(&m_limit, &QTimer::timeout, this, &FrameHold::end);
}

void FrameHold::begin(QWidget& window) {
    if (m_window)
        return;
    m_window = &window;
    window.installEventFilter(this);
    m_limit.start(longest);
}

void FrameHold::end() {
    m_limit.stop();
    // Qt asks for a frame only once, so a request that was swallowed has to be made again.
    if (std::exchange(m_withheld, false) && m_window)
        QCoreApplication::postEvent(m_window, new QEvent(QEvent::UpdateRequest),
                                    Qt::LowEventPriority);
}

bool FrameHold::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::UpdateRequest)
        return false;
    if (m_limit.isActive())
        return m_withheld = true;
    watched->removeEventFilter(this);
    m_window.clear();
    return false;
}

} // namespace phasor
