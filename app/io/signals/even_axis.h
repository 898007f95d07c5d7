#pragma once

#include "app/data/progress.h"

#include <optional>
#include <vector>

namespace phasor {

constexpr double secondsPerDay = 86400;
constexpr double secondsPerYear = 365.25 * secondsPerDay;

struct AxisHints {
    QString unit;                     ///< of the positions, for messages
    std::optional<double> statedStep; ///< from a header; used only if the positions agree
    bool isCalendar = false;          ///< dates, whose months count as equally long
    double scale = 1;                 ///< from the positions as printed to `unit`
};

/// The even grid behind recorded positions. Stamps that were merely rounded leave the samples
/// alone; gaps in a grid are filled; uneven samples are resampled, keeping their count and span.
/// Rows in reverse or out of order are sorted. Each repair is told in a warning.
class EvenAxis {
public:
    /// Throws unless the positions are finite and at least two differ.
    EvenAxis(std::vector<double> positions, const AxisHints& hints, Progress& progress);

    double start() const { return m_start * m_hints.scale; }
    double step() const { return m_step * m_hints.scale; }
    double rate() const;

    /// The values recorded at the positions, on the grid.
    std::vector<double> resampled(std::vector<double> values) const;

private:
    void sortPositions(Progress& progress);
    void dropDistantStretches(Progress& progress);
    void countInMonths();
    bool fitEvenGrid(double tolerance);
    bool fitGridWithGaps(double quantum, Progress& progress);
    void resampleEvenly(Progress& progress);
    void spreadRepeats(double quantum);
    QString distance(double printed) const;

    AxisHints m_hints;
    std::vector<double> m_positions;  ///< empty if the samples already lie on the grid
    std::vector<std::size_t> m_order; ///< the rows to use; empty for all, as they come
    double m_start = 0;
    double m_step = 1;
    std::size_t m_count = 0;
};

} // namespace phasor
