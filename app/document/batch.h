#pragma once

#include "app/analysis/job.h"
#include "app/document/output_names.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// What to do to each file: a recipe, plus the filters that are found anew in every file.
struct FilterRequest {
    Recipe recipe;
    ReadOptions options;
    bool removePattern = false;
    bool removeHum = false;
    Inputs spared; ///< every input, and whatever else no result may replace
};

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
/// Results keep their input's name; where that is taken or shared, they get a PickedName's.
void runBatch(const QStringList& inputs, const QString& folder, const FilterRequest& request,
              Job& job, const std::function<void(const BatchOutcome&)>& onFileDone);

} // namespace phasor
