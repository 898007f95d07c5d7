#include "app/document/batch.h"

#include "app/data/describe.h"
#include "app/document/export_result.h"
#include "app/document/foreign_names.h"
#include "app/document/project/project.h"
#include "app/formats/format.h"
#include "app/formats/original.h"
#include "app/formats/signals/sigmf.h"
#include "app/formats/text/encoding.h"
#include "app/formats/write.h"
#include "app/pipeline/pipeline.h"
#include "app/steps/checks.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>

#include <filesystem>

namespace phasor {
namespace {

QString nameOf(const BatchInput& input, bool ignoresExtension) {
    const QFileInfo file(input.path);
    return (input.subfolder + '/' + (ignoresExtension ? file.completeBaseName() : file.fileName()))
        .toLower();
}

/// "log" for log.csv, and for log.csv.gz too.
QString stemOf(const QFileInfo& file, const Source& source) {
    const bool wasPacked = source.original && source.original->path == file.completeBaseName();
    return wasPacked ? QFileInfo(file.completeBaseName()).completeBaseName()
                     : file.completeBaseName();
}

QString findingsIn(const Recipe& asked, const Recipe& applied) {
    QStringList findings;
    for (std::size_t i = 0; i < std::min(asked.steps.size(), applied.steps.size()); ++i) {
        if (!asked.steps[i].searches())
            continue;
        QStringList parts;
        for (const Step& part : applied.steps[i].parts)
            parts << part.title();
        if (parts.size() > 2)
            parts = {parts.first(), Text::tr("%1 more", parts.size() - 1)};
        if (!parts.isEmpty())
            findings << Text::tr("found %1", parts.join(Text::tr(" and ")));
    }
    return findings.join("; ");
}

/// The names, without case, that several of the inputs have.
QSet<QString> sharedNames(const std::vector<BatchInput>& inputs, bool ignoresExtension) {
    QHash<QString, QString> firstWithName;
    QSet<QString> shared;
    for (const BatchInput& input : inputs) {
        const QString name = nameOf(input, ignoresExtension);
        const QString path = QFileInfo(input.path).absoluteFilePath();
        if (firstWithName.value(name, path) != path)
            shared << name;
        firstWithName.insert(name, path);
    }
    return shared;
}

} // namespace

Recipe filterFile(const QString& input, const std::function<QString(const Source&)>& outputFor,
                  const FilterRequest& request, Job& job) {
    const Project project = readWork(input, request.options, job);
    const Source& source = project.source;
    Recipe recipe = request.recipeFor(source.kind());
    if (isProjectPath(input) && std::exchange(recipe, project.recipe) != Recipe())
        throw Error("%1: a project has a recipe of its own, so it takes no filter options", input);
    for (const QString& warning : source.warnings)
        job.warn(warning);
    const QString output = outputFor(source);
    checkWritable(source, output, request.writing);
    request.spared.checkSparedBy(output);
    try {
        checkBareFrequencies(recipe, source.data);
    } catch (const Error& error) {
        throw Error(input + ": " + messageOf(error));
    }
    return exportResult(source, withExplicitUnits(recipe, Sampling::of(source.data)),
                        request.writing, output, job);
}

std::vector<BatchInput> batchInputs(const QStringList& paths, const QString& results) {
    QStringList extensions;
    for (const Format* format : formats())
        for (const QString& extension : format->read != nullptr ? format->known() : QStringList())
            if (extension != "json" && extension != "sigmf-data")
                extensions << extension;
    const QString spared = QFileInfo(results).canonicalFilePath() + '/';
    std::vector<BatchInput> inputs;
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
            inputs.push_back({path});
            continue;
        }
        const bool holdsResults =
            spared != "/" && !(QFileInfo(path).canonicalFilePath() + '/').startsWith(spared);
        std::map<std::filesystem::path, BatchInput> found;
        const std::filesystem::path folder = path.toStdString();
        std::error_code unreadable;
        for (std::filesystem::recursive_directory_iterator entry(
                 folder, std::filesystem::directory_options::skip_permission_denied, unreadable);
             entry != end(entry); entry.increment(unreadable)) {
            const std::filesystem::path& file = entry->path();
            if (file.filename().native().starts_with('.'))
                entry.disable_recursion_pending();
            else if (entry->is_regular_file(unreadable) &&
                     extensions.contains(extensionOf(decodeText(file.native()))) &&
                     !(holdsResults && QFileInfo(file).canonicalFilePath().startsWith(spared)))
                found[file] = {
                    reachablePath(file),
                    QFileInfo(decodeText(file.lexically_relative(folder).native())).path()};
        }
        for (const auto& [file, input] : found)
            inputs.push_back(input);
    }
    return inputs;
}

QStringList pathsOf(const std::vector<BatchInput>& inputs) {
    QStringList paths;
    for (const BatchInput& input : inputs)
        paths << input.path;
    return paths;
}

void runBatch(const std::vector<BatchInput>& inputs, const QString& results,
              const FilterRequest& request, Job& job,
              const std::function<void(const BatchOutcome&)>& onFileDone) {
    const QSet<QString> shared = sharedNames(inputs, !request.extension.isEmpty());
    double done = 0;
    for (const BatchInput& entry : inputs) {
        const QString& input = entry.path;
        const QString folder =
            entry.subfolder == "." ? results : QDir(results).filePath(entry.subfolder);
        job.report(done++ / static_cast<double>(inputs.size()));
        BatchOutcome outcome{input};
        Job fileJob(job.device, {job.isCancelled});
        std::optional<PickedName> name;
        Recipe asked;
        const auto outputFor = [&](const Source& source) {
            asked = request.recipeFor(source.kind());
            outcome.findings = describe(source.data);
            if (!QDir().mkpath(folder))
                throw Error("%1: the folder cannot be made", folder);
            const QFileInfo file(input);
            const QString wanted = QDir(folder).filePath(
                stemOf(file, source) + '.' +
                (request.extension.isEmpty() ? resultExtension(source) : request.extension));
            request.spared.checkSparedBy(wanted);
            const QDir home(file.dir().canonicalPath());
            outcome.output =
                name.emplace(wanted,
                             std::ranges::min(withSigmfPartner(home.filePath(file.fileName()))),
                             home.dirName(),
                             shared.contains(nameOf(entry, !request.extension.isEmpty())))
                    .path();
            if (outcome.output != wanted)
                fileJob.warn("the name %1 is not its alone, so its result is %2",
                             QFileInfo(wanted).fileName(), QFileInfo(outcome.output).fileName());
            return outcome.output;
        };
        try {
            const Recipe applied = filterFile(input, outputFor, request, fileJob);
            if (const QString found = findingsIn(asked, applied); !found.isEmpty())
                outcome.findings += "; " + found;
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
