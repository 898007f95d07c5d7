#pragma once

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QTimer>

namespace phasor {

/// Notices that the graphics driver has been reset, which loses every OpenGL context. It looks
/// before each paint of a window, and holds back those that would go to a lost context: Qt 6.4
/// does not recover from them.
class ResetWatcher : public QObject {
    Q_OBJECT

public:
    explicit ResetWatcher(QWidget& window);

signals:
    /// Once, from the event loop. The watcher then deletes itself.
    void graphicsReset();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Whether there has been a reset, by now or before.
    bool check(bool isLost);
    bool isOwnContextLost();
    bool isCurrentContextLost();

    QWidget& m_window;
    QOffscreenSurface m_surface;
    QOpenGLContext m_context;
    QTimer m_poll;
    bool m_lost = false;
};

} // namespace phasor
