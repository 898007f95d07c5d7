#include "app/data/bulk.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace phasor {
namespace {

QThreadPool& freeingPool() {
    static QThreadPool pool;
    return pool;
}

} // namespace

void freeOffMainThread(const std::function<void()>& free) {
    const QCoreApplication* application = QCoreApplication::instance();
    if (application != nullptr && application->thread() == QThread::currentThread())
        freeingPool().start(free);
    else
        free();
}

void waitForFrees() {
    freeingPool().waitForDone();
}

} // namespace phasor
