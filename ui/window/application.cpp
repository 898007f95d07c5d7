#include "ui/window/application.h"

#include "app/data/version.h"

#include <QCoreApplication>
#include <QSurfaceFormat>

namespace phasor {

void prepareApplication() {
    QCoreApplication::setOrganizationName("Phasor");
    QCoreApplication::setApplicationName("Phasor");
    QCoreApplication::setApplicationVersion(version());
    // Views draw the worker's textures, so every context is in one share group.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
}

} // namespace phasor
