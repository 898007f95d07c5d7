#pragma once

#include "app/document/job_lane.h"
#include "app/measure/meter.h"
#include "app/measure/signal/conditioning.h"

#include <set>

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

    const std::vector<Quantity>& values() const { return m_values; }
    std::optional<double> bandRms() const { return m_bandRms; }

signals:
    void changed();

private:
    /// The traces' serial number, the channel, the stretch, the channels in view and their
    /// conditioning.
    using Request =
        std::tuple<std::uint64_t, std::size_t, Stretch, std::set<std::size_t>, Conditioning>;
    struct BandRequest {
        std::uint64_t traces = 0;
        std::size_t channel = 0;
        Stretch stretch;
        double low = 0; ///< in cycles per sample
        double high = 0;
        Conditioning conditioning;
        bool operator==(const BandRequest&) const = default;
    };

    SignalModel& m_model;
    JobLane& m_lane;
    JobLane& m_bandLane;
    Request m_asked;
    std::vector<Quantity> m_values;
    std::optional<BandRequest> m_bandAsked;
    std::optional<double> m_bandRms;
};

} // namespace phasor
