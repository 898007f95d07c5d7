#pragma once

#include "app/analysis/signal/readings.h"
#include "app/document/job_lane.h"

namespace phasor {

class SignalModel;

/// The readings of a model's measured channel. They are slow, so long ones wait for a drag to end.
class SignalReadings : public QObject {
    Q_OBJECT

public:
    explicit SignalReadings(SignalModel& model);

    /// Follows the model's front curve and settings. It does nothing if those are as they were.
    void measure();
    /// Stops measuring and drops the values, without a signal.
    void clear();
    /// Makes the next measure() start afresh.
    void forget() { m_asked = {}; }
    JobLane& lane() { return m_lane; }

    const std::optional<Readings>& values() const { return m_values; }
    /// The channels that the delays belong to.
    std::vector<std::size_t> delayChannels() const;

signals:
    void changed();

private:
    struct Request {
        std::uint64_t traces = 0; ///< their serial number
        std::size_t channel = 0;
        Stretch stretch;
        std::vector<std::size_t> others;
        bool operator==(const Request&) const = default;
    };

    SignalModel& m_model;
    JobLane& m_lane;
    Request m_asked;
    std::optional<Readings> m_values;
};

} // namespace phasor
