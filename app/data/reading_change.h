#pragma once

#include "app/data/signal.h"

#include <algorithm>
#include <cmath>

namespace phasor {

/// One part of a channel, before and after the steps.
class ReadingChange {
public:
    ReadingChange(const Channel& before, const Channel& after, int part)
        : m_before(before), m_after(after), m_part(part), m_last(std::ssize(before.samples) - 1) {
        if (!before.readings[part]->places.empty())
            m_fineGain = fineGain();
    }

    bool isAt(std::ptrdiff_t sample) const { return at(m_before, sample) != at(m_after, sample); }
    double afterAt(std::ptrdiff_t sample) const { return at(m_after, sample); }

    /// What a reading holds beyond the samples is finer than any of them, and fares as the finest.
    double of(double value, double place) const {
        return between(m_after, place) + m_fineGain * (value - between(m_before, place));
    }

private:
    double at(const Channel& channel, std::ptrdiff_t sample) const {
        sample = std::clamp<std::ptrdiff_t>(sample, 0, m_last);
        return m_part == 0 ? channel.value(sample) : channel.imaginary[sample];
    }

    /// By Catmull and Rom's cubic.
    double between(const Channel& channel, double place) const {
        const auto left = static_cast<std::ptrdiff_t>(place);
        const double t = place - static_cast<double>(left);
        const double from = at(channel, left);
        const double to = at(channel, left + 1);
        const double early = left > 0 ? (to - at(channel, left - 1)) / 2 : to - from;
        const double late = left + 2 <= m_last ? (at(channel, left + 2) - from) / 2 : to - from;
        return std::lerp(from, to, t) +
               t * (1 - t) * std::lerp(early - (to - from), to - from - late, t);
    }

    /// How much of the samples' fourth differences the steps have left, where they acted.
    double fineGain() const {
        const auto ripple = [&](const Channel& channel, std::ptrdiff_t i) {
            return at(channel, i - 2) - 4 * at(channel, i - 1) + 6 * at(channel, i) -
                   4 * at(channel, i + 1) + at(channel, i + 2);
        };
        double shared = 0;
        double own = 0;
        for (std::ptrdiff_t i = 2; i + 2 <= m_last; ++i)
            if (isAt(i)) {
                shared += ripple(m_before, i) * ripple(m_after, i);
                own += ripple(m_before, i) * ripple(m_before, i);
            }
        return own > 0 ? std::clamp(shared / own, 0.0, 1.0) : 1;
    }

    const Channel& m_before;
    const Channel& m_after;
    int m_part;
    std::ptrdiff_t m_last;
    double m_fineGain = 1;
};

/// Gives `after` the readings of `before`, with the values that they have now.
inline void carryReadings(const Channel& before, Channel& after) {
    after.readings = before.readings;
    if (!before.readings[0] || before.readings[0]->places.empty() ||
        before.samples == after.samples)
        return;
    const ReadingChange change(before, after, 0);
    Readings readings = *before.readings[0];
    for (std::size_t i = 0; i < readings.values.size(); ++i)
        readings.values[i] = change.of(readings.values[i], readings.places[i]);
    after.readings[0] = std::make_shared<const Readings>(std::move(readings));
}

} // namespace phasor
