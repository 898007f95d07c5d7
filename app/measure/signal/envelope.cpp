#include "app/measure/signal/envelope.h"

namespace phasor {
namespace {

constexpr std::size_t shortestRun = 256;
constexpr std::size_t runsMerged = 8;

} // namespace

Envelope::Envelope(const Trace& trace, int part, const Progress& progress)
    : Envelope(trace.size(), scanOf([trace, part](std::size_t i) { return trace.at(i, part); }),
               progress) {}

Envelope::Envelope(std::size_t size, Scan scan, const Progress& progress)
    : m_size(size), m_scan(std::move(scan)) {
    std::vector<Extremes> runs(size / shortestRun);
    parallelFor(runs.size(), 1024, [&](std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i) {
            if (from == 0 && i % 8192 == 0)
                progress.report(static_cast<double>(i) / static_cast<double>(to));
            runs[i] = m_scan(i * shortestRun, (i + 1) * shortestRun);
        }
    });
    while (!runs.empty()) {
        std::vector<Extremes> merged(runs.size() / runsMerged);
        for (std::size_t i = 0; i < merged.size() * runsMerged; ++i)
            merged[i / runsMerged].include(runs[i]);
        m_levels.push_back(std::move(runs));
        runs = std::move(merged);
    }
}

Extremes Envelope::extremes(Stretch stretch) const {
    stretch = stretch.within(size());
    std::size_t first = (stretch.begin + shortestRun - 1) / shortestRun;
    std::size_t last = stretch.end / shortestRun;
    if (first >= last)
        return m_scan(stretch.begin, stretch.end);
    Extremes found = m_scan(stretch.begin, first * shortestRun);
    found.include(m_scan(last * shortestRun, stretch.end));
    for (const std::vector<Extremes>& runs : m_levels) {
        while (first < last && first % runsMerged != 0)
            found.include(runs[first++]);
        while (first < last && last % runsMerged != 0)
            found.include(runs[--last]);
        if (first == last)
            break;
        first /= runsMerged;
        last /= runsMerged;
    }
    return found;
}

} // namespace phasor
