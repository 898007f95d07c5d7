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
    /// The same for the band between the cursors alone.
    void measureBand();
    /// Stops measuring and drops the values, without a signal.
    void clear();
    /// Makes the next measure() start afresh.
    void forget() { m_asked = {}; }
    JobLane& lane() { return m_lane; }

    const std::optional<Readings>& values() const { return m_values; }
    std::optional<double> bandRms() const { return m_bandRms; }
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

    struct BandRequest {
        std::uint64_t traces = 0;
        std::size_t channel = 0;
        Stretch stretch;
        double low = 0; ///< in cycles per sample
        double high = 0;
        bool operator==(const BandRequest&) const = default;
    };

    SignalModel& m_model;
    JobLane& m_lane;
    JobLane& m_bandLane;
    Request m_asked;
    std::optional<Readings> m_values;
    std::optional<BandRequest> m_bandAsked;
    std::optional<double> m_bandRms;
};

} // namespace phasor
