#pragma once

#include "app/report/figure/scale.h"

namespace phasor {

/// At most about `mostLabels` round dates or times in UTC. All values are seconds since 1970.
std::vector<Tick> dateTicks(double low, double high, double mostLabels);

/// As in 2024-03-01.
QString dayOf(double seconds);

} // namespace phasor
