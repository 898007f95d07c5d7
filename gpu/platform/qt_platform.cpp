#include "gpu/platform/gl_platform.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QThread>

namespace phasor::gpu::gl {
namespace {

class QtPlatform final : public Platform {
public:
    /// Some platforms back the surface with a hidden window, which only the GUI thread can make.
    QtPlatform() {
        if (!qtHasOpenGl())
            return;
        const QOpenGLContext* shared = QOpenGLContext::globalShareContext();
        m_format = shared ? shared->format() : QSurfaceFormat();
        // Qt drops the request if the context that is shared with lacks it.
        m_format.setOption(QSurfaceFormat::ResetNotification);
        m_format.setRenderableType(QSurfaceFormat::OpenGL);
        m_format.setProfile(QSurfaceFormat::CoreProfile);
        m_surface = std::make_unique<QOffscreenSurface>();
        m_surface->setFormat(m_format);
        m_surface->create();
    }

    ~QtPlatform() override {
        m_context.reset();
        if (m_surface && m_surface->thread() != QThread::currentThread())
            m_surface.release()->deleteLater();
    }

    void create() override {
        if (!m_surface)
            throw Unsupported("Qt has no OpenGL without a display");
        // Some drivers give exactly the version asked for, so ask for compute shaders first.
        for (const int major : {4, 3}) {
            m_format.setVersion(major, 3);
            m_context = std::make_unique<QOpenGLContext>();
            m_context->setFormat(m_format);
            m_context->setShareContext(QOpenGLContext::globalShareContext());
            if (m_context->create() && makeCurrent())
                return;
        }
        throw Unsupported("the display offers no OpenGL 3.3 context");
    }

    bool makeCurrent() override {
        return QOpenGLContext::currentContext() == m_context.get() ||
               m_context->makeCurrent(m_surface.get());
    }

private:
    QSurfaceFormat m_format;
    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<QOpenGLContext> m_context;
};

} // namespace

bool qtHasOpenGl() {
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()) == nullptr)
        return false;
    const QStringList without{"offscreen", "minimal", "vnc", "linuxfb"};
    return !without.contains(QGuiApplication::platformName());
}

std::unique_ptr<Platform> makeQtPlatform() {
    return std::make_unique<QtPlatform>();
}

} // namespace phasor::gpu::gl
