#pragma once

#include "app/formats/tables/table_reader.h"

namespace phasor {

/// What reading a file with some options would give. Of a long table, only the start is read.
struct Preview {
    std::optional<TableOutline> table;    ///< if the file is one
    std::shared_ptr<const Source> source; ///< null if reading failed
    QString error;
    QStringList channels; ///< all that a signal has, chosen or not
    bool isText = false;
    bool isPartial = false;
};

Preview previewFile(const QString& path, const ReadOptions& options, Progress& progress);

} // namespace phasor
