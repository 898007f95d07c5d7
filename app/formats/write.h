#pragma once

#include "app/data/source.h"
#include "app/formats/output.h"
#include "app/report/figure_style.h"
#include "app/report/report.h"

namespace phasor {

struct FileFormat {
    QString description;
    QStringList extensions; ///< lower case, without dots; the first is the usual one
    unsigned abilities = 0;
};

/// The formats that can hold a kind of data, the most faithful first.
std::vector<FileFormat> writableFormats(Kind kind);

/// The same for a source, whose own extension is always among them if Phasor can write that.
std::vector<FileFormat> writableFormats(const Source& source);

/// Throws UsageError unless the extension of `path` can hold `kind`.
void checkWritable(Kind kind, const QString& path);
/// Likewise, and unless its format can do what the options ask.
void checkWritable(const Source& source, const QString& path, const WriteOptions& options);

/// Writes atomically in the format that the extension names; "-" prints CSV. Depth, calibration,
/// colour profile and alpha are kept, with a warning for whatever is clipped or cannot be held.
void writeData(const Data& data, const QString& path, Progress& progress);

/// Writes what has been made of `source`. In the source's format it is the same document with new
/// samples; in another it carries what that can hold, and the rest is named in a warning.
/// A signal that is cropped or rescaled is written anew.
void writeResult(const Source& source, const Data& result, const Kept& kept,
                 const WriteOptions& options, const QString& path, Progress& progress);

/// What the source's file holds besides samples; nothing if that cannot be read any more.
Metadata metadataOf(const Source& source);

/// The extension for a result: the source's own where that can be written.
QString resultExtension(const Source& source);

/// Writes numbers or a picture, by the extension of `path`; "-" prints CSV. Throws UsageError for
/// an extension that the report has nothing for.
void writeReport(const Report& report, const QString& path, Job& job,
                 const FigureStyle& style = {});

} // namespace phasor
