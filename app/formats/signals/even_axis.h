#pragma once

#include "app/data/progress.h"
#include "app/data/units.h"

#include <optional>
#include <vector>

namespace phasor {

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

    /// The values recorded at the positions, given in order(), on the grid.
    std::vector<double> resampled(std::vector<double> values) const;

    /// Which of the positions it takes in, in its order; empty for all, as they come.
    const std::vector<std::size_t>& order() const { return m_order; }
    /// Where those lie, in steps from the start; empty if each is on a sample of its own.
    std::vector<double> places() const;

    /// Positions that lie too far from the rest to share its grid.
    struct Stretch {
        std::vector<std::size_t> indices;
        std::vector<double> positions;
    };
    std::vector<Stretch> distant;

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
