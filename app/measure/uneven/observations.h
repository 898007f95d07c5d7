#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

#include <complex>
#include <optional>
#include <span>

namespace phasor {

/// The values of a real trace at the times when they were taken, with nothing filled in.
struct Observations {
    std::vector<double> places; ///< in samples after the stretch's first, rising
    std::vector<double> values;
    std::size_t span = 0; ///< in samples

    /// None where the stretch has a reading at each sample and nowhere else, or too few to judge.
    static std::optional<Observations> of(const Trace& trace, Stretch stretch);

    std::size_t size() const { return places.size(); }
    double longestGap() const;
    /// Whether nearly every sample has a reading beside it, so that aliases are faint.
    bool coverSpan() const;

    /// The sums of `weights` × exp(-2πi k place / `period`), for k from 0 to `last`, in n log n.
    std::vector<std::complex<double>> transform(std::span<const double> weights, double period,
                                                std::size_t last, Job& job) const;
    /// `length` even samples over the span that have the same spectrum as `weights` at the places.
    std::vector<float> spread(std::span<const double> weights, std::size_t length, Job& job) const;
};

/// Whether any reading of a real channel is missing, or lies between its samples.
bool isUneven(const Channel& channel);

} // namespace phasor
