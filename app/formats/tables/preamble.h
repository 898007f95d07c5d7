#pragma once

#include "app/formats/tables/columns.h"
#include "app/formats/tables/records.h"

#include <QStringList>

#include <optional>

// Single makers' layouts. Each rule fires only on its maker's signature.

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

/// IRIS's, ActiGraph's and Ocean Optics' headers state their axis in words of their own.
void readMakersLine(const QString& line, StatedAxis& axis);

/// Strong-motion records and other Fortran output put several samples of one channel on a line,
/// which shows only in the number of samples that the header states.
void unwrapLines(Columns& table, const StatedAxis& stated, Progress& progress);

/// Wearables such as Empatica's head each bare column with a Unix time and a rate, which show only
/// in their size. Removes those two rows and returns the rate.
std::optional<double> takeLeadingRate(Columns& table, Progress& progress);

} // namespace phasor
