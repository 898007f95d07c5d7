#include "gpu/live/sharing.h"

#include <QOpenGLContext>

namespace phasor::gpu::live {

bool sharesWithWidgets() {
    QOpenGLContext* current = QOpenGLContext::currentContext();
    QOpenGLContext* widgets = QOpenGLContext::globalShareContext();
    return current != nullptr && widgets != nullptr && QOpenGLContext::areSharing(current, widgets);
}

} // namespace phasor::gpu::live
