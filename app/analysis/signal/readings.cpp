#include "app/analysis/signal/readings.h"

namespace phasor {

Readings takeReadings(const Trace& trace, const std::vector<Trace>& others, double rate,
                      Stretch stretch, Job& job) {
    stretch = stretch.within(trace.size());
    Readings readings{.analysed = stretch};
    if (stretch.size() == 0)
        return readings;
    const bool isComplex = trace.parts() == 2;
    const auto at = [&](std::size_t i) {
        return std::complex(trace.at(i), isComplex ? trace.at(i, 1) : 0);
    };
    const std::complex<double> first = at(stretch.begin); // so that a baseline costs no digits
    std::complex<double> sum;
    double squares = 0;
    for (std::size_t i = stretch.begin; i < stretch.end; ++i) {
        if (i % 65536 == 0)
            job.checkCancelled();
        const std::complex<double> value = at(i);
        sum += value - first;
        squares += std::norm(value - first);
        readings.extremes.include(isComplex ? std::sqrt(std::norm(value)) : value.real());
    }
    const auto count = static_cast<double>(stretch.size());
    readings.mean = first + sum / count;
    readings.acRms = std::sqrt(std::max(0.0, squares / count - std::norm(sum / count)));

    constexpr std::size_t longest = std::size_t{1} << 21;
    if (stretch.size() > longest) {
        readings.analysed.begin += (stretch.size() - longest) / 2;
        readings.analysed.end = readings.analysed.begin + longest;
    }
    readings.distortion = measurePurity(trace, rate, job, readings.analysed);
    for (const Trace& other : others)
        readings.delays.push_back(measureDelay(trace, other, job, readings.analysed));
    return readings;
}

Peakedness peakednessOf(const Trace& trace, const Readings& readings) {
    if (!(readings.acRms > 0))
        return {};
    double farthest = 0;
    double fourths = 0;
    for (std::size_t i = 0; i < trace.size(); ++i) {
        const std::complex value(trace.at(i), trace.parts() == 2 ? trace.at(i, 1) : 0);
        const double square = std::norm((value - readings.mean) / readings.acRms);
        farthest = std::max(farthest, square);
        fourths += square * square;
    }
    return {std::sqrt(farthest), fourths / static_cast<double>(trace.size())};
}

} // namespace phasor
