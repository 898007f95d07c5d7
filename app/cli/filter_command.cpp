#include "app/cli/commands.h"
#include "app/cli/filter_arguments.h"
#include "app/report/atomic_file.h"

#include <QDir>
#include <QFileInfo>

namespace phasor::cli {
namespace {

/// Where a file is or would be, whatever links lead there.
std::filesystem::path placeOf(const QString& path) {
    std::error_code unreachable;
    return std::filesystem::weakly_canonical(QFileInfo(path).filesystemAbsoluteFilePath(),
                                             unreachable);
}

class FilterCommand : public Command {
public:
    std::vector<Option> options() override {
        std::vector<Option> all = {
            inputArguments("FILE", "The files to filter, or folders of them", m_inputs),
            outputOption("The result, or a folder for several; - prints CSV", m_output)};
        for (Option& option : m_arguments.options())
            all.push_back(std::move(option));
        for (Option& option : optionsOf(walkOf(m_writing))) {
            option.help.remove(" (default 0)");
            all.push_back(std::move(option));
        }
        all.push_back({"--format", "EXTENSION",
                       "The format of results that go into a folder (default: each file's own)",
                       [this](const QString& text) {
                           m_extension = text.toLower().remove(0, text.startsWith('.') ? 1 : 0);
                       }});
        all.push_back({"--save-recipe", "FILE", "Save the recipe that was applied",
                       [this](const QString& text) { m_recipeOutput = text; }});
        return all;
    }

    void run(Context& context) override {
        FilterRequest request = m_arguments.request(context.common.read);
        const std::vector<BatchInput> inputs = batchInputs(m_inputs, m_output);
        if (inputs.empty())
            throw Error("%1: there is no file here that Phasor reads", m_inputs.first());
        request.spared = Inputs(pathsOf(inputs) + m_arguments.files());
        request.writing = m_writing;
        request.extension = m_extension;
        const bool intoFolder = m_inputs.size() > 1 || QFileInfo(m_inputs.first()).isDir() ||
                                m_output.endsWith('/') || QFileInfo(m_output).isDir();
        if (!intoFolder && !m_extension.isEmpty())
            throw UsageError(
                "--format is for results in a folder; one file has the format of its extension");
        // Opened first, so that a bad path stops the command before any result is written.
        std::optional<AtomicFile> recipeFile;
        if (!m_recipeOutput.isEmpty()) {
            checkRecipeOutput(request.spared);
            if (intoFolder &&
                placeOf(QFileInfo(m_recipeOutput).path() + '/') == placeOf(m_output + '/'))
                QDir().mkpath(m_output);
            recipeFile.emplace(m_recipeOutput);
        }

        const Recipe applied =
            intoFolder ? filterAll(inputs, request, context) : filterOne(request, context);
        if (recipeFile) {
            recipeFile->write(recipeFileBytes(applied).toStdString());
            recipeFile->commit();
        }
    }

private:
    void checkRecipeOutput(const Inputs& inputs) const {
        inputs.checkSparedBy(m_recipeOutput);
        if (placeOf(m_recipeOutput) == placeOf(m_output))
            throw UsageError("the recipe and the result need different names");
        // With its name forgotten, the option would take the first input for it.
        if (QFileInfo(m_recipeOutput).size() == 0)
            return;
        try {
            SavedRecipe::read(m_recipeOutput);
        } catch (const Error&) {
            throw UsageError("%1: this is no recipe, so --save-recipe does not replace it",
                             m_recipeOutput);
        }
    }

    Recipe filterOne(const FilterRequest& request, Context& context) const {
        request.spared.checkSparedBy(m_output);
        context.subject = m_inputs.first();
        return filterFile(
            m_inputs.first(), [this](const Source&) { return m_output; }, request, context.job);
    }

    Recipe filterAll(const std::vector<BatchInput>& inputs, FilterRequest request,
                     Context& context) const {
        if (m_output == "-" || QFileInfo(m_output).isFile())
            throw UsageError("with several files, -o must name a folder");
        QStringList failed;
        Recipe applied;
        request.recipeFor = [&applied, given = request.recipeFor](Kind kind) {
            return applied = given(kind);
        };
        runBatch(inputs, m_output, request, context.job, [&](const BatchOutcome& outcome) {
            for (const QString& warning : outcome.warnings)
                printWarning(outcome.input, warning);
            if (!outcome.error.isEmpty()) {
                printError(outcome.error);
                failed << outcome.input;
            }
        });
        if (!failed.isEmpty())
            throw Error("%1 of %2 files failed: %3", failed.size(), inputs.size(),
                        failed.join(", "));
        return applied;
    }

    QStringList m_inputs;
    QString m_output;
    QString m_recipeOutput;
    FilterArguments m_arguments;
    WriteOptions m_writing;
    QString m_extension;
};

} // namespace

CommandEntry filterCommand() {
    return {"filter", "Mask frequencies and transform back", std::make_shared<FilterCommand>()};
}

} // namespace phasor::cli
