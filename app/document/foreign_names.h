#pragma once

#include <QString>

#include <filesystem>

namespace phasor {

/// A path by which Qt can reach a file, or make one. Qt takes every name for UTF-8, so a file or
/// folder whose name is not is reached through a link in the user's data folder.
QString reachablePath(const std::filesystem::path& path);

} // namespace phasor
