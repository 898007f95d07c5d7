#include "ui/workspaces/image/views/canvas.h"

#include "gpu/gl/context.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace phasor {
namespace {

enum class DisplayOpenGl { None, Software, Hardware };

DisplayOpenGl probeDisplay() {
    QOpenGLContext* shared = QOpenGLContext::globalShareContext();
    if (QGuiApplication::platformName() == "offscreen" || shared == nullptr || !shared->isValid() ||
        shared->isOpenGLES() || shared->format().version() < std::pair(3, 3))
        return DisplayOpenGl::None;
    // The shared context itself must never be made current.
    QOpenGLContext context;
    QOffscreenSurface surface;
    surface.create();
    if (!context.create() || !context.makeCurrent(&surface))
        return DisplayOpenGl::None;
    const auto* name = reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
    const bool isSoftware = name == nullptr || gpu::gl::isSoftwareRenderer(name);
    context.doneCurrent();
    return isSoftware ? DisplayOpenGl::Software : DisplayOpenGl::Hardware;
}

DisplayOpenGl& displayOpenGl() {
    static DisplayOpenGl display = probeDisplay();
    return display;
}

} // namespace

QRectF Layer::deviceTarget(double ratio) const {
    return {target.topLeft() * ratio, target.size() * ratio};
}

QRect Layer::deviceClip(double ratio) const {
    const QRectF shown = clip & target;
    return {(shown.topLeft() * ratio).toPoint(),
            (shown.bottomRight() * ratio).toPoint() - QPoint(1, 1)};
}

void giveUpOpenGl() {
    displayOpenGl() = DisplayOpenGl::None;
}

live::Viewer viewerFor(gpu::Engine engine) {
    const DisplayOpenGl display = displayOpenGl();
    return display == DisplayOpenGl::Hardware ||
                   (display == DisplayOpenGl::Software && gpu::usesOpenGl(engine))
               ? live::Viewer::OpenGl
               : live::Viewer::Host;
}

} // namespace phasor
