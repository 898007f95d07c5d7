#pragma once

#include <limits>
#include <optional>
#include <vector>

// Measurements of recorded positions, which must be sorted and not all the same.

namespace phasor {

struct StepSizes {
    explicit StepSizes(const std::vector<double>& sorted);

    std::size_t repeats = 0;
    double shortest = std::numeric_limits<double>::infinity(); ///< of those above zero
    double median = 0;                                         ///< of those above zero
    double longest = 0;
};

double largestMagnitude(const std::vector<double>& sorted);

/// The unit of the last digit that the largest positions were printed with.
double printedQuantum(const std::vector<double>& sorted);

/// The spread of the positions about a line of the given slope.
double scatterAboutLine(const std::vector<double>& positions, double step);

double leastSquaresStep(const std::vector<double>& positions, double guess);

/// For stamps that often repeat, the rows at which they tick over fix the step far better than a
/// line through all rows. Nothing if there are too few.
std::optional<double> stepBetweenTicks(const std::vector<double>& sorted);

/// Each position's index on a grid of about `step`, which is refined to fit.
std::vector<double> gridIndices(const std::vector<double>& positions, double& step);

} // namespace phasor
