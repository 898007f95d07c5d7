#pragma once

#include "app/data/progress.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace phasor {

/// A date, a clock time, or both.
struct Stamp {
    /// Since 1970 in UTC, or since midnight where there is no date or it is still open.
    double seconds = 0;
    /// The three numbers of a date such as 01/02/2024, whose order only its column can show.
    std::uint32_t openDate = 0;
    bool hasDate = false;
    bool hasClock = false;
    bool couldBeMinutes = false; ///< "12:34", taken as hours and minutes
};

std::optional<Stamp> parseStamp(std::string_view text);

/// Midnight in seconds since 1970; NaN for a day that does not exist.
double secondsAtDate(int year, int month, int day);

/// Adds the open dates to `seconds`, in the order of day, month and year that suits the whole
/// column. Warns if another order suits as well and would give other intervals.
void settleDates(std::span<double> seconds, std::span<const std::uint32_t> openDates,
                 Progress& progress);

/// Lets a clock without a date count on past midnight, or past the end of its dial.
void unwrapClock(std::span<double> seconds);

} // namespace phasor
