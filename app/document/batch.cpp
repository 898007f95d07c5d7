#include "app/document/batch.h"

#include "app/analysis/apply.h"
#include "app/analysis/image/patterns.h"
#include "app/analysis/signal/hum.h"
#include "app/io/signals/sigmf.h"
#include "app/io/write.h"
#include "app/project/project.h"
#include "app/recipe/frequencies.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>

#include <filesystem>

namespace phasor {
namespace {

void appendFound(Recipe& recipe, const std::vector<Filter>& found, const QString& ifNone,
                 Job& job) {
    if (found.empty())
        job.warn(ifNone);
    recipe.filters.insert(recipe.filters.end(), found.begin(), found.end());
}

Recipe completed(const Recipe& given, const Data& data, const FilterRequest& request, Job& job) {
    Recipe recipe = withExplicitUnits(given, Sampling::of(data));
    if (request.removePattern) {
        if (kindOf(data) != Kind::Image)
            throw Error(Text::tr("patterns can be removed only from images"));
        appendFound(recipe, findPatterns(std::get<Image>(data), job),
                    Text::tr("no periodic pattern was found"), job);
    }
    if (request.removeHum) {
        if (kindOf(data) != Kind::Signal)
            throw Error(Text::tr("hum can be removed only from signals"));
        appendFound(recipe, findHum(std::get<Signal>(data), job),
                    Text::tr("no mains hum was found"), job);
    }
    return recipe;
}

/// Names are compared without case, as some file systems do.
QString claimName(const QString& base, const QString& extension, QSet<QString>& taken) {
    QString name = base + '.' + extension;
    for (int number = 2; taken.contains(name.toLower()); ++number)
        name = base + '-' + QString::number(number) + '.' + extension;
    taken.insert(name.toLower());
    return name;
}

} // namespace

void checkNotAnInput(const QString& output, const QStringList& inputs) {
    for (const QString& written : withSigmfPartner(output)) {
        const QFileInfo target(written);
        if (written == "-" || !target.exists())
            continue;
        for (const QString& input : inputs) {
            std::error_code missing;
            if (std::filesystem::equivalent(target.filesystemFilePath(),
                                            QFileInfo(input).filesystemFilePath(), missing))
                throw UsageError(Text::tr("%1: this is an input, and inputs are never overwritten. "
                                          "Choose another name or folder")
                                     .arg(written));
        }
    }
}

Recipe filterFile(const QString& input, const std::function<QString(Kind)>& outputFor,
                  const FilterRequest& request, Job& job) {
    const Project project = readWork(input, request.options, job);
    const Source& source = project.source;
    if (isProjectPath(input) && request.recipe != Recipe())
        throw Error(Text::tr("%1: a project has a recipe of its own, so it takes no filter options")
                        .arg(input));
    for (const QString& warning : source.warnings)
        job.warn(warning);
    const QString output = outputFor(source.kind());
    checkWritable(source.kind(), output);
    checkNotAnInput(output, {source.path});
    Recipe recipe = isProjectPath(input) ? project.recipe : request.recipe;
    Data result;
    try {
        recipe = completed(recipe, source.data, request, job);
        result = applyRecipe(recipe, source.data, job);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error(input + ": " + messageOf(error));
    }
    writeData(result, output, job);
    return recipe;
}

void runBatch(const QStringList& inputs, const QString& folder, const FilterRequest& request,
              Job& job, const std::function<void(const BatchOutcome&)>& onFileDone) {
    QSet<QString> taken;
    double done = 0;
    for (const QString& input : inputs) {
        job.report(done++ / static_cast<double>(inputs.size()));
        BatchOutcome outcome{input};
        Job fileJob(job.device, {job.isCancelled});
        const auto outputFor = [&](Kind kind) {
            if (!QDir().mkpath(folder))
                throw Error(Text::tr("%1: the folder cannot be made").arg(folder));
            outcome.output = QDir(folder).filePath(claimName(QFileInfo(input).completeBaseName(),
                                                             resultExtension(kind, input), taken));
            checkNotAnInput(outcome.output, inputs);
            return outcome.output;
        };
        try {
            filterFile(input, outputFor, request, fileJob);
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            outcome.error = messageOf(error);
        }
        outcome.warnings = fileJob.warnings;
        onFileDone(outcome);
    }
}

} // namespace phasor
