#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"
#include "gpu/device.h"

#include <gtest/gtest.h>

#include <numbers>
#include <random>

namespace phasor::test {

inline double sine(double cycles) {
    return std::sin(2 * std::numbers::pi * cycles);
}

/// One channel of `value(n)`.
template <class Value>
Signal signalOf(std::size_t count, Value value, std::optional<double> rate = {}) {
    Signal signal{.channels = {{.name = "x", .samples = std::vector<float>(count)}}, .rate = rate};
    for (std::size_t n = 0; n < count; ++n)
        signal.channels[0].samples[n] = static_cast<float>(value(static_cast<double>(n)));
    return signal;
}

class Noise {
public:
    explicit Noise(unsigned seed = 1) : m_random(seed) {}
    double operator()() { return m_normal(m_random); }

private:
    std::mt19937 m_random;
    std::normal_distribution<double> m_normal;
};

inline Trace traceOf(const Signal& signal) {
    return Trace(signal.channels.front());
}

inline Trace difference(const Signal& a, const Signal& b) {
    return {a.channels.front(), b.channels.front()};
}

/// NaN if any sample is.
inline double largest(const Trace& trace, Stretch stretch = {}) {
    stretch = stretch.within(trace.size());
    double most = 0;
    for (int part = 0; part < trace.parts(); ++part)
        for (std::size_t n = stretch.begin; n < stretch.end; ++n) {
            if (std::isnan(trace.at(n, part)))
                return trace.at(n, part);
            most = std::max(most, std::abs(trace.at(n, part)));
        }
    return most;
}

inline double rms(const Trace& trace, Stretch stretch = {}) {
    stretch = stretch.within(trace.size());
    double sum = 0;
    for (std::size_t n = stretch.begin; n < stretch.end; ++n)
        sum += trace.at(n) * trace.at(n);
    return std::sqrt(sum / static_cast<double>(stretch.size()));
}

/// For the logic around the transforms. Tests in tests/cli take the transforms to every engine.
class SignalTest : public testing::Test {
protected:
    gpu::Device device{gpu::Engine::Cpu};
    Job job{device};
};

} // namespace phasor::test
