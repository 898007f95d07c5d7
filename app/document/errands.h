#pragma once

#include "app/document/job_lane.h"

namespace phasor {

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
