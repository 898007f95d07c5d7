#pragma once

#include "gpu/queue.h"

#include <QObject>

#include <mutex>
#include <optional>

namespace phasor {

/// The thread that owns the offscreen context. Work reaches it through a JobLane.
/// Lanes, and whatever own() made, must go before it does.
class Worker : public QObject {
    Q_OBJECT

public:
    struct Activity {
        QString label;
        double fraction = -1; ///< negative while unknown
        std::chrono::steady_clock::time_point started;
    };

    explicit Worker(gpu::Engine engine = gpu::Engine::Auto);
    ~Worker() override;

    gpu::Engine engine() const { return m_engine; }
    /// Jobs submitted from now on run with this engine.
    void setEngine(gpu::Engine engine);

    /// Makes state for jobs to share, such as a resident spectrum. Whoever drops the last
    /// reference, it is destroyed on the worker's thread. Touch it only inside jobs.
    template <class T, class... Arguments>
    std::shared_ptr<T> own(Arguments&&... arguments) {
        return {new T(std::forward<Arguments>(arguments)...), [this](T* object) {
                    m_queue.submit([doomed = std::unique_ptr<T>(object)](gpu::Device&) {});
                }};
    }

    /// True from a job's submission until its result has been delivered.
    bool isBusy() const { return m_outstanding > 0; }
    /// The job that is running now.
    std::optional<Activity> activity() const;
    void cancelRunningJob() { m_cancelRunning = true; }

signals:
    void engineChanged();
    void busyChanged(bool busy);
    /// A fallback to another engine, or the like.
    void notice(const QString& text);

private:
    friend class JobLane;

    void addOutstanding(int change);
    void setActivity(std::optional<Activity> activity);
    void setFraction(double fraction);

    gpu::Engine m_engine;
    int m_outstanding = 0;
    std::atomic_bool m_cancelRunning = false;
    mutable std::mutex m_mutex;
    std::optional<Activity> m_activity;
    gpu::Queue m_queue;
};

/// The window's two background threads, which must outlive it.
struct Workers {
    explicit Workers(gpu::Engine engine = gpu::Engine::Auto) : live(engine) {}

    Worker live; ///< owns the offscreen context: spectra, results and exports
    /// Opens and autosaves, so that a slow disk never holds up a drag.
    Worker files{gpu::Engine::Cpu};
};

} // namespace phasor
