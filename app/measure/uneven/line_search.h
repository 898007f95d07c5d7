#pragma once

#include "app/measure/signal/spectrum.h"
#include "app/measure/uneven/observations.h"

#include <Eigen/Core>

namespace phasor {

/// A sinusoid that was fitted to observations.
struct FittedLine {
    double frequency = 0;           ///< in cycles per sample
    std::complex<double> amplitude; ///< of exp(2πi frequency place), of which the real part counts
    double falseAlarm = 1;

    double at(double place) const;
};

/// Finds the cycles in observations one by one, with Lomb and Scargle's periodogram. Each is fitted
/// and subtracted before the next is sought, which takes its aliases away with it.
class LineSearch {
public:
    /// `seen` must outlive the search.
    LineSearch(const Observations& seen, Job& job);

    /// How many even samples over the span would reach as high a frequency as is searched.
    std::size_t evenLength() const { return m_length; }
    /// Of residual(), at a rate of 1 for the observations' own samples.
    Spectrum periodogram(Job& job) const { return periodogramOf(m_residual, job); }

    /// Those that noise of any colour is unlikely to have made.
    std::vector<FittedLine> findLines(Job& job);
    /// What the trend and the lines found leave.
    const std::vector<double>& residual() const { return m_residual; }
    double trendAt(double place) const;

private:
    /// With the trend, to `values`, from which both are then taken.
    FittedLine fit(double frequency, int rounds, std::vector<double>& values,
                   Eigen::Vector3d& trend) const;
    void add(const FittedLine& line, double sign, std::vector<double>& values) const;
    Eigen::Vector3d trendTerms(double place) const;
    Spectrum periodogramOf(const std::vector<double>& values, Job& job) const;
    double bestFitting(const Spectrum& spectrum, std::span<const std::size_t> crests,
                       const std::vector<double>& values) const;
    bool accept(FittedLine line, Job& job);
    void refitLines();
    void measureWindow(Job& job);

    const Observations& m_seen;
    std::size_t m_length;
    int m_padding = 4;
    std::vector<std::complex<double>> m_window; ///< the mean of exp(-iωt), to twice the highest bin
    std::vector<double> m_residual;
    Eigen::Vector3d m_trend = Eigen::Vector3d::Zero();
    std::vector<FittedLine> m_lines;
};

/// Whether they are few, and their steps differ by a third or more.
bool isSurvey(const Observations& seen);

} // namespace phasor
