#include "app/analysis/signal/pedestal.h"

#include <cmath>

namespace phasor {

Pedestal::Pedestal(const Channel& channel, bool maySlope) {
    constexpr double dwarfing = 64; // costs 6 of a float's 24 bits
    constexpr std::size_t mostProbes = 1 << 16;
    const std::size_t size = channel.samples.size();
    const std::size_t stride = (size / mostProbes) | 1;
    const std::size_t probes = (size + stride - 1) / stride;
    const auto value = [&](std::size_t i) { return channel.value(i * stride); };

    const Baseline line = fitTrend(probes, maySlope, value);
    double swing = 0;
    for (std::size_t i = 0; i < probes; ++i)
        swing = std::max(swing, std::abs(value(i) - line.at(i)));
    const double rise = line.at(probes - 1) - line.level;
    if (std::abs(rise) > dwarfing * swing)
        m_line = {line.level, line.slope / static_cast<double>(stride)};
    else if (channel.offset != 0 || std::abs(line.level + rise / 2) > dwarfing * swing)
        m_line = {line.level + rise / 2};
}

void Pedestal::takeFrom(Channel& channel) const {
    if (!exists())
        return;
    for (std::size_t i = 0; i < channel.samples.size(); ++i)
        channel.samples[i] = static_cast<float>(channel.value(i) - m_line.at(i));
    channel.offset = 0;
    channel.exact = std::vector<double>();
}

void Pedestal::addTo(Channel& channel, double share) const {
    channel.offset += share * m_line.level;
    if (share * m_line.slope == 0)
        return;
    channel.exact.resize(channel.samples.size());
    for (std::size_t i = 0; i < channel.samples.size(); ++i) {
        const double rest = channel.samples[i] + share * m_line.slope * static_cast<double>(i);
        channel.exact[i] = channel.offset + rest;
        channel.samples[i] = static_cast<float>(rest);
    }
}

} // namespace phasor
