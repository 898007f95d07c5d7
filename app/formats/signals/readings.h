#pragma once

#include "app/data/signal.h"
#include "app/formats/signals/even_axis.h"

namespace phasor {

// Between the values in a file, which may be missing or unevenly spaced, and a signal's samples.

/// Fills in what is missing and puts the values on the grid, if there is one. `readings`, which has
/// the values' cells, is completed.
std::vector<double> samplesFrom(std::vector<double> values, const EvenAxis* grid,
                                const QString& name, Readings& readings, Progress& progress);

/// One channel's values, before they are put on a grid.
struct Track {
    QString name;
    QString unit;
    Readings cells;
    std::vector<double> values;
    bool holdsCodes = false;
};

/// With the stretches that are too distant for the grid. `rows` are the values' cells, or empty.
Signal signalOn(const EvenAxis* grid, std::vector<Track> tracks,
                const std::vector<std::size_t>& rows, const AxisHints& hints, Progress& progress);

template <class T>
std::vector<T> picked(const std::vector<T>& all, const std::vector<std::size_t>& indices) {
    std::vector<T> some(indices.size());
    std::ranges::transform(indices, some.begin(), [&](std::size_t index) { return all[index]; });
    return some;
}

/// Adds channels that lie on the same grid.
void appendChannels(Signal more, Signal& signal);

struct NewReading {
    std::size_t channel = 0;
    int part = 0; ///< 1 for the imaginary one
    const Readings* readings = nullptr;
    std::size_t cell = 0;
    double value = 0;
    bool isChanged = false;
};

/// Gives each value that the file has, as the result has it at the value's own time.
void forEachReading(const Signal& before, const Signal& after,
                    const std::function<void(const NewReading&)>& take);

} // namespace phasor
