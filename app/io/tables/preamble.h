#pragma once

#include "app/io/tables/records.h"

#include <QStringList>

#include <optional>

namespace phasor {

/// What the lines above a table say about its axis.
struct StatedAxis {
    std::optional<double> step; ///< in seconds
    bool stepHasUnit = false;   ///< false where seconds or hertz had to be assumed
    double start = 0;
    QString unit;     ///< of the axis column
    QString evidence; ///< the words that gave the step
    bool isDoubtful = false;
    double count = 0; ///< of samples
    bool isWavelength = false;
};

StatedAxis statedAxis(const QStringList& preamble, const Dialect& dialect);

} // namespace phasor
