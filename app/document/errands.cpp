#include "app/document/errands.h"

namespace phasor {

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
            [fail, label] { fail(tr("%1 was cancelled.").arg(label)); });
    return *lane;
}

} // namespace phasor
