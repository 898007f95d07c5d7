#pragma once

#include "app/data/source.h"

namespace phasor {

/// One of the things that a file holds.
struct Dataset {
    QString name;
    double size = 0; ///< how likely it is to be the one that matters: mostly its count of numbers
};

/// The one that the options name, or else the first of the largest, with the others named in a
/// warning. Throws if there is none.
std::size_t pickDataset(const std::vector<Dataset>& datasets, const ReadOptions& options,
                        Progress& progress);
/// The same choice again, for a writer.
std::size_t pickDataset(const std::vector<Dataset>& datasets, const ReadOptions& options);

} // namespace phasor
