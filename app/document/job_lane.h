#pragma once

#include "app/data/job.h"
#include "gpu/engine.h"

#include <QObject>

#include <memory>

namespace phasor {

class Worker;

/// A series of jobs of which only the newest matters.
///
/// A new job replaces the one that is waiting. The running one may finish and deliver, so that a
/// drag shows results, unless it takes longer than a tenth of a second: then it is cancelled.
/// Destroying the lane cancels its jobs and delivers nothing more.
class JobLane : public QObject {
    Q_OBJECT

public:
    /// `label` is shown beside the progress bar, as in "Filtering".
    JobLane(Worker& worker, QString label, QObject* parent = nullptr);
    ~JobLane() override;

    /// Calls `work(Job&)` on the worker, and then `done(result)`, or `done()`, on this thread.
    /// `work` may outlive the lane's owner: it must capture values, never `this`.
    template <class Work, class Done>
    void run(Work work, Done done) {
        submit([work = std::move(work), done = std::move(done)](Job& job) mutable -> Delivery {
            using Result = std::invoke_result_t<Work&, Job&>;
            if constexpr (std::is_void_v<Result>) {
                work(job);
                return std::move(done);
            } else {
                return [done = std::move(done),
                        result = std::make_shared<Result>(work(job))]() mutable {
                    done(std::move(*result));
                };
            }
        });
    }

    /// Drops the waiting job and the running one's result.
    void cancel();
    bool isBusy() const { return m_outstanding > 0; }

signals:
    /// After `done`. `engine` is the one that last ran a transform.
    void succeeded(const QStringList& warnings, phasor::gpu::Engine engine, double milliseconds);
    void failed(const QString& message);
    /// The user pressed Cancel.
    void interrupted();

private:
    using Delivery = std::function<void()>;
    struct Shared;
    struct Outcome;

    void submit(std::function<Delivery(Job&)> task);
    static Outcome runNewest(Worker& worker, Shared& shared, gpu::Device& device);
    void deliver(const Outcome& outcome);

    Worker& m_worker;
    std::shared_ptr<Shared> m_shared;
    int m_outstanding = 0;
};

/// Jobs that each run to their end, such as opening and saving. In a lane, the newest would win.
class Errands : public QObject {
    Q_OBJECT

public:
    using OnFailure = std::function<void(const QString& message)>;

    explicit Errands(Worker& worker) : m_worker(worker) {}

    /// As JobLane::run. `onFailure` also hears of a job that the user cancelled.
    template <class Work, class Done>
    void run(const QString& label, Work work, Done done, const OnFailure& onFailure) {
        startLane(label, onFailure).run(std::move(work), std::move(done));
    }

    bool isBusy() const { return m_running > 0; }

signals:
    /// The last job has ended; `allSucceeded` covers those since the errands were last idle.
    void finished(bool allSucceeded);

private:
    JobLane& startLane(const QString& label, const OnFailure& onFailure);

    Worker& m_worker;
    int m_running = 0;
    bool m_allSucceeded = true;
};

} // namespace phasor
