#pragma once

#include "app/document/output_names.h"
#include "app/formats/output.h"
#include "app/steps/recipe.h"

namespace phasor {

/// What to do to each file.
struct FilterRequest {
    std::function<Recipe(Kind)> recipeFor;
    ReadOptions options;
    WriteOptions writing;
    QString extension; ///< of results in a folder; empty for each file's own
    Inputs spared;     ///< every input, and whatever else no result may replace
};

/// Reads, filters and writes one file, and returns the recipe, with what its searches found.
/// `outputFor` is asked for the path once the file is read. Errors name the file.
Recipe filterFile(const QString& input, const std::function<QString(const Source&)>& outputFor,
                  const FilterRequest& request, Job& job);

struct BatchOutcome {
    QString input;
    QString output;
    QString error;    ///< empty on success
    QString findings; ///< what the file holds, and what its searches found
    QStringList warnings;
};

/// A file to filter, and where under the results' folder its own goes.
struct BatchInput {
    QString path;
    QString subfolder = ".";
};

/// Each folder among `paths` stands for the files in and below it that Phasor knows by their
/// extension, but for hidden ones, projects, recipes and what lies in `results`.
std::vector<BatchInput> batchInputs(const QStringList& paths, const QString& results);
QStringList pathsOf(const std::vector<BatchInput>& inputs);

/// Filters every input into `results`, which is made if need be, and goes on past a bad file.
/// Results keep their input's name; where that is taken or shared, they get a PickedName's.
void runBatch(const std::vector<BatchInput>& inputs, const QString& results,
              const FilterRequest& request, Job& job,
              const std::function<void(const BatchOutcome&)>& onFileDone);

} // namespace phasor
