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
    checkBareFrequencies(given, data);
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

/// The names, without case, that several of the inputs have.
QSet<QString> sharedNames(const QStringList& inputs) {
    QHash<QString, QString> firstWithName;
    QSet<QString> shared;
    for (const QString& input : inputs) {
        const QString name = QFileInfo(input).fileName().toLower();
        const QString path = QFileInfo(input).absoluteFilePath();
        if (firstWithName.value(name, path) != path)
            shared << name;
        firstWithName.insert(name, path);
    }
    return shared;
}

} // namespace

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
    request.spared.checkSparedBy(output);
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
    const QSet<QString> shared = sharedNames(inputs);
    double done = 0;
    for (const QString& input : inputs) {
        job.report(done++ / static_cast<double>(inputs.size()));
        BatchOutcome outcome{input};
        Job fileJob(job.device, {job.isCancelled});
        std::optional<PickedName> name;
        const auto outputFor = [&](Kind kind) {
            if (!QDir().mkpath(folder))
                throw Error(Text::tr("%1: the folder cannot be made").arg(folder));
            const QFileInfo file(input);
            const QString wanted =
                QDir(folder).filePath(file.completeBaseName() + '.' + resultExtension(kind, input));
            request.spared.checkSparedBy(wanted);
            const QDir home(file.dir().canonicalPath());
            outcome.output =
                name.emplace(wanted,
                             std::ranges::min(withSigmfPartner(home.filePath(file.fileName()))),
                             home.dirName(), shared.contains(file.fileName().toLower()))
                    .path();
            if (outcome.output != wanted)
                fileJob.warn(
                    Text::tr("the name %1 is not its alone, so its result is %2")
                        .arg(QFileInfo(wanted).fileName(), QFileInfo(outcome.output).fileName()));
            return outcome.output;
        };
        try {
            filterFile(input, outputFor, request, fileJob);
            name->record();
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
