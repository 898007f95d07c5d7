#pragma once

#include "app/data/signal.h"
#include "app/io/signals/even_axis.h"
#include "app/io/tables/series.h"

namespace phasor {

/// A channel that the table offers.
struct Offer {
    const Series* series;
    Column* column;
    QString name;
};

/// Puts those of `offers` that belong to `series` on its even grid, and fills in missing values.
/// It may take the values out of their columns.
Signal readSeries(const Series& series, const std::vector<Offer>& offers, const AxisHints& hints,
                  Progress& progress);

} // namespace phasor
