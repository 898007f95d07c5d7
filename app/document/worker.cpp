#include "app/document/worker.h"

#include "gpu/platform/thread_priority.h"

#include <QCoreApplication>

namespace phasor {

Worker::Worker(gpu::Engine engine) : m_engine(engine), m_queue({.engine = engine}) {
    // The GUI thread must stay quick while a job fills every core.
    m_queue.submit([](gpu::Device&) { gpu::platform::lowerThreadPriority(); });
}

Worker::~Worker() {
    const auto drain = [this] { m_queue.submit([](gpu::Device&) {}).wait(); };
    drain();
    // Undelivered results may hold objects that have to be destroyed on the worker's thread.
    QCoreApplication::removePostedEvents(this);
    drain();
}

void Worker::setEngine(gpu::Engine engine) {
    if (std::exchange(m_engine, engine) != engine)
        emit engineChanged();
}

std::optional<Worker::Activity> Worker::activity() const {
    const std::scoped_lock lock(m_mutex);
    return m_activity;
}

void Worker::addOutstanding(int change) {
    const bool wasBusy = isBusy();
    m_outstanding += change;
    if (wasBusy != isBusy())
        emit busyChanged(isBusy());
}

void Worker::setActivity(std::optional<Activity> activity) {
    const std::scoped_lock lock(m_mutex);
    m_activity = std::move(activity);
    m_cancelRunning = false;
}

void Worker::setFraction(double fraction) {
    const std::scoped_lock lock(m_mutex);
    if (m_activity)
        m_activity->fraction = fraction;
}

} // namespace phasor
