#include "ui/window/reset_watcher.h"

#include <QWidget>
#include <QWindow>

namespace phasor {

ResetWatcher::ResetWatcher(QWidget& window) : QObject(&window), m_window(window) {
    constexpr int pollMilliseconds = 500;
    m_surface.create();
    m_context.setShareContext(QOpenGLContext::globalShareContext());
    if (!m_context.create() || !m_context.makeCurrent(&m_surface) ||
        !m_context.hasExtension("GL_ARB_robustness"))
        return;
    m_context.doneCurrent();
    window.installEventFilter(this);
    connect(&m_poll, &QTimer::timeout, this, [this] { check(isOwnContextLost()); });
    m_poll.start(pollMilliseconds);
}

bool ResetWatcher::eventFilter(QObject* /*watched*/, QEvent* event) {
    // The native window, which comes later, paints without asking its widget.
    if (event->type() == QEvent::Show && m_window.windowHandle() != nullptr)
        m_window.windowHandle()->installEventFilter(this);
    return (event->type() == QEvent::UpdateRequest || event->type() == QEvent::Expose) &&
           check(isCurrentContextLost());
}

bool ResetWatcher::check(bool isLost) {
    if (m_lost || !isLost)
        return m_lost;
    m_lost = true;
    const auto announce = [this] {
        m_window.removeEventFilter(this);
        // Qt cannot let go of a lost context, and would use it after it has been deleted.
        if (QOpenGLContext fresh; fresh.create())
            fresh.makeCurrent(&m_surface);
        emit graphicsReset();
        deleteLater();
    };
    QMetaObject::invokeMethod(this, announce, Qt::QueuedConnection);
    return true;
}

bool ResetWatcher::isOwnContextLost() {
    if (!m_lost && m_context.makeCurrent(&m_surface))
        m_context.doneCurrent();
    return !m_context.isValid();
}

// Changing to another context would cost every frame some time.
bool ResetWatcher::isCurrentContextLost() {
    QOpenGLContext* current = QOpenGLContext::currentContext();
    if (current == nullptr)
        return isOwnContextLost();
    const auto status =
        reinterpret_cast<GLenum (*)()>(current->getProcAddress("glGetGraphicsResetStatusARB"));
    return status != nullptr && status() != GL_NO_ERROR;
}

} // namespace phasor
