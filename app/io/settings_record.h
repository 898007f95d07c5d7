#pragma once

#include <QString>

#include <utility>
#include <vector>

namespace phasor {

/// Names and values that say how an export was made, such as {"window", "hann"}.
using SettingsRecord = std::vector<std::pair<QString, QString>>;

} // namespace phasor
