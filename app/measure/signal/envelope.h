#pragma once

#include "app/data/progress.h"
#include "app/measure/signal/trace.h"

namespace phasor {

struct Extremes {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    bool empty() const { return low > high; }
    void include(double value) { include({value, value}); }
    void include(const Extremes& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

/// A scan over `value(index)`, which passes over NaN.
template <class Value>
auto scanOf(Value value) {
    return [value](std::size_t begin, std::size_t end) {
        Extremes found;
        for (std::size_t i = begin; i < end; ++i)
            found.include(value(i));
        return found;
    };
}

/// Gives the exact extremes of any stretch of a trace in logarithmic time, so that an hour is
/// drawn as fast as a second and loses no peak. It takes 2% of the memory of the samples.
class Envelope {
public:
    /// Finds the extremes of a short stretch the slow way.
    using Scan = std::function<Extremes(std::size_t begin, std::size_t end)>;

    Envelope(std::size_t size, Scan scan, const Progress& progress = {});
    /// The trace's channels must outlive it.
    Envelope(const Trace& trace, int part, const Progress& progress = {});

    std::size_t size() const { return m_size; }
    Extremes extremes(Stretch stretch = {}) const;

private:
    std::size_t m_size;
    Scan m_scan;
    std::vector<std::vector<Extremes>> m_levels; ///< of ever longer runs of samples
};

} // namespace phasor
