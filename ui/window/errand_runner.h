#pragma once

#include "app/document/job_lane.h"
#include "ui/panels/notice_bar.h"

namespace phasor {

/// Runs errands for the window, and tells of their failures in notices.
class ErrandRunner : public QObject {
    Q_OBJECT

public:
    const Errands& errands() const { return m_errands; }

signals:
    void noticed(const phasor::Notice& notice);
    /// The user has tried again since the notice on this topic.
    void outdated(const QString& topic);

protected:
    explicit ErrandRunner(Worker& worker) : m_errands(worker) {
        connect(this, &ErrandRunner::noticed, this, [this](const Notice& notice) {
            if (notice.level == Notice::Level::Failure)
                m_failures << notice.text;
        });
    }

    /// As Errands::run. Without `onFailure`, a failure is reported as it is.
    template <class Work, class Done>
    void run(const QString& label, Work work, Done done, Errands::OnFailure onFailure = {}) {
        if (!m_errands.isBusy())
            for (const QString& failure : std::exchange(m_failures, {}))
                emit outdated(failure);
        if (!onFailure)
            onFailure = [this](const QString& message) { reportFailure(message); };
        m_errands.run(label, std::move(work), std::move(done), onFailure);
    }

    void reportFailure(const QString& message) { emit noticed({message, Notice::Level::Failure}); }

private:
    Errands m_errands;
    QStringList m_failures;
};

} // namespace phasor
