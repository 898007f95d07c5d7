#include "app/document/job_lane.h"

#include "app/document/worker.h"

#include <QPointer>

namespace phasor {

using Clock = std::chrono::steady_clock;

/// What the lane shares with the worker's thread.
struct JobLane::Shared {
    QString label;
    std::mutex mutex;
    std::function<Delivery(Job&)> waiting;
    gpu::Engine engine = gpu::Engine::Auto;
    bool scheduled = false; ///< the queue holds a call that will take `waiting`
    std::atomic_bool superseded = false;
    std::atomic_int cancellations = 0;
};

struct JobLane::Outcome {
    int cancellations = 0; ///< the lane's count when the job began
    Delivery delivery;
    std::optional<QString> error;
    bool interrupted = false;
    QStringList warnings;
    std::vector<std::string> notices;
    gpu::Engine engine = gpu::Engine::Auto;
    double milliseconds = 0;
};

JobLane::JobLane(Worker& worker, QString label, QObject* parent)
    : QObject(parent), m_worker(worker), m_shared(std::make_shared<Shared>()) {
    m_shared->label = std::move(label);
}

JobLane::~JobLane() {
    cancel();
}

void JobLane::cancel() {
    const std::scoped_lock lock(m_shared->mutex);
    m_shared->waiting = nullptr;
    ++m_shared->cancellations;
}

void JobLane::submit(std::function<Delivery(Job&)> task) {
    {
        const std::scoped_lock lock(m_shared->mutex);
        m_shared->waiting.swap(task);
        m_shared->engine = m_worker.engine();
        m_shared->superseded = true;
        if (std::exchange(m_shared->scheduled, true))
            return;
    }
    ++m_outstanding;
    m_worker.addOutstanding(1);
    m_worker.m_queue.submit([&worker = m_worker, shared = m_shared,
                             lane = QPointer<JobLane>(this)](gpu::Device& device) {
        auto onGuiThread = [&worker, lane, outcome = runNewest(worker, *shared, device)] {
            for (const std::string& notice : outcome.notices)
                emit worker.notice(QString::fromStdString(notice));
            if (lane)
                lane->deliver(outcome);
            worker.addOutstanding(-1);
        };
        QMetaObject::invokeMethod(&worker, std::move(onGuiThread), Qt::QueuedConnection);
    });
}

JobLane::Outcome JobLane::runNewest(Worker& worker, Shared& shared, gpu::Device& device) {
    Outcome outcome;
    std::function<Delivery(Job&)> task;
    {
        const std::scoped_lock lock(shared.mutex);
        task.swap(shared.waiting);
        shared.scheduled = false;
        shared.superseded = false;
        outcome.cancellations = shared.cancellations;
        outcome.engine = shared.engine;
    }
    if (!task)
        return outcome;

    const auto started = Clock::now();
    const auto isCancelled = [&, cancellations = outcome.cancellations] {
        return shared.cancellations != cancellations || worker.m_cancelRunning ||
               (shared.superseded && Clock::now() - started > std::chrono::milliseconds(100));
    };
    Job job(device, {isCancelled, [&](double fraction) { worker.setFraction(fraction); }});
    worker.setActivity(Worker::Activity{shared.label, -1, started});
    device.setCancelCheck(isCancelled);
    try {
        if (device.engine() != outcome.engine)
            device.setEngine(outcome.engine);
        outcome.delivery = task(job);
    } catch (const Cancelled&) {
        outcome.interrupted = worker.m_cancelRunning;
    } catch (const std::exception& error) {
        outcome.error = messageOf(error);
    }
    device.setCancelCheck({});
    worker.setActivity(std::nullopt);
    outcome.warnings = job.warnings;
    outcome.notices = device.takeNotices();
    outcome.engine = device.lastEngine();
    outcome.milliseconds =
        std::chrono::duration<double, std::milli>(Clock::now() - started).count();
    return outcome;
}

void JobLane::deliver(const Outcome& outcome) {
    --m_outstanding;
    if (outcome.cancellations != m_shared->cancellations)
        return;
    if (outcome.delivery) {
        const QPointer<JobLane> alive(this);
        outcome.delivery();
        if (alive)
            emit succeeded(outcome.warnings, outcome.engine, outcome.milliseconds);
    } else if (outcome.error) {
        emit failed(*outcome.error);
    } else if (outcome.interrupted) {
        emit interrupted();
    }
}

JobLane& Errands::startLane(const QString& label, const OnFailure& onFailure) {
    auto* lane = new JobLane(m_worker, label, this);
    ++m_running;
    const auto finish = [this, lane] {
        lane->deleteLater();
        if (--m_running == 0)
            emit finished(std::exchange(m_allSucceeded, true));
    };
    const auto fail = [this, finish, onFailure](const QString& message) {
        m_allSucceeded = false;
        onFailure(message);
        finish();
    };
    connect(lane, &JobLane::succeeded, this, finish);
    connect(lane, &JobLane::failed, this, fail);
    connect(lane, &JobLane::interrupted, this,
            [fail, label] { fail(Text::tr("%1 was cancelled.", label)); });
    return *lane;
}

} // namespace phasor
