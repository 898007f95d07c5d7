#pragma once

#include "app/data/progress.h"
#include "app/data/source.h"
#include "app/io/input.h"

namespace phasor {

struct TableOutline;

/// Reads a file of text: XML, JSON or a table. Only a table fills `outline`.
Data readText(const Input& input, const QString& extension, const ReadOptions& options,
              Progress& progress, TableOutline* outline = nullptr);

} // namespace phasor
