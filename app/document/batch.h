#pragma once

#include "app/analysis/job.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// What to do to each file: a recipe, plus the filters that are found anew in every file.
struct FilterRequest {
    Recipe recipe;
    ReadOptions options;
    bool removePattern = false;
    bool removeHum = false;
};

/// Throws UsageError if writing `output` would replace one of `inputs`, by any name or link.
void checkNotAnInput(const QString& output, const QStringList& inputs);

/// Reads, filters and writes one file, and returns the recipe that was applied. `outputFor` is
/// asked for the path once the kind of data is known. Errors name the file.
Recipe filterFile(const QString& input, const std::function<QString(Kind)>& outputFor,
                  const FilterRequest& request, Job& job);

struct BatchOutcome {
    QString input;
    QString output;
    QString error; ///< empty on success
    QStringList warnings;
};

/// Filters every input into `folder`, which is made if need be, and goes on past a bad file.
/// Results keep their input's name; where two would share one, the later gets a number.
void runBatch(const QStringList& inputs, const QString& folder, const FilterRequest& request,
              Job& job, const std::function<void(const BatchOutcome&)>& onFileDone);

} // namespace phasor
