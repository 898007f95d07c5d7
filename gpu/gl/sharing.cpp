#include "gpu/gl/sharing.h"

#include <QCoreApplication>
#include <QOpenGLContext>

namespace phasor::gpu::gl {

void shareWithWidgets() {
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL); // Qt might otherwise pick OpenGL ES.
    // Mesa's AMD driver aborts a program whose contexts have not asked to hear of a reset.
    format.setOption(QSurfaceFormat::ResetNotification);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setSwapInterval(0); // Waiting for the screen would hold the GUI thread at every repaint.
    QSurfaceFormat::setDefaultFormat(format);
}

bool sharesWithWidgets() {
    QOpenGLContext* current = QOpenGLContext::currentContext();
    QOpenGLContext* widgets = QOpenGLContext::globalShareContext();
    return current != nullptr && widgets != nullptr && QOpenGLContext::areSharing(current, widgets);
}

} // namespace phasor::gpu::gl
