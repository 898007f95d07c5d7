#pragma once

#include "app/data/signal.h"

#include <algorithm>
#include <limits>
#include <span>

namespace phasor {

/// The samples from `begin` up to but not including `end`. The default is the whole record.
struct Stretch {
    std::size_t begin = 0;
    std::size_t end = std::numeric_limits<std::size_t>::max();

    std::size_t size() const { return end - begin; }
    Stretch within(std::size_t length) const {
        return {std::min(begin, length), std::min(std::max(begin, end), length)};
    }
    bool operator==(const Stretch&) const = default;
};

/// Samples per axis unit; 1 with no rate, which makes frequencies cycles per sample.
inline double rateOf(const Signal& signal) {
    return signal.rate.value_or(1);
}

inline double floatBytes(const Signal& signal) {
    return static_cast<double>(signal.length() * signal.channels.size()) *
           (signal.isComplex() ? 8 : 4);
}

/// A channel, or the difference of two, read in place. The channels must outlive it.
class Trace {
public:
    explicit Trace(const Channel& channel) : m_channel(&channel) {}
    Trace(const Channel& channel, const Channel& minus) : m_channel(&channel), m_minus(&minus) {}

    const Channel& channel() const { return *m_channel; }
    std::size_t size() const { return m_channel->samples.size(); }
    /// 2 for a complex signal, whose part 1 is the imaginary one.
    int parts() const { return m_channel->imaginary.empty() ? 1 : 2; }

    double at(std::size_t index, int part = 0) const {
        const double value = valueOf(*m_channel, index, part);
        return m_minus != nullptr ? value - valueOf(*m_minus, index, part) : value;
    }
    /// A reading of the real part, where the channel's have values of their own.
    double reading(std::size_t index) const {
        return m_channel->readings[0]->values[index] -
               (m_minus != nullptr ? m_minus->readings[0]->values[index] : 0);
    }

private:
    static double valueOf(const Channel& channel, std::size_t index, int part) {
        return part == 0 ? channel.value(index) : channel.imaginary[index];
    }

    const Channel* m_channel;
    const Channel* m_minus = nullptr;
};

inline std::span<float> partOf(Channel& channel, int part) {
    return part == 0 ? channel.samples : channel.imaginary;
}

inline std::span<const float> partOf(const Channel& channel, int part) {
    return part == 0 ? channel.samples : channel.imaginary;
}

} // namespace phasor
