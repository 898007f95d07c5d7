#include "app/cli/commands.h"
#include "app/cli/filter_arguments.h"
#include "app/io/atomic_file.h"
#include "app/recipe/recipe_file.h"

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
            inputArguments("FILE", "The files to filter", m_inputs),
            outputOption("The result, or a folder for several; - prints CSV", m_output)};
        for (Option& option : m_arguments.options())
            all.push_back(std::move(option));
        all.push_back({"--save-recipe", "FILE", "Save the recipe that was applied",
                       [this](const QString& text) { m_recipeOutput = text; }});
        return all;
    }

    void run(Context& context) override {
        FilterRequest request = m_arguments.request(context.common.read);
        request.spared = Inputs(m_inputs + QStringList(m_arguments.recipePath()));
        const bool intoFolder =
            m_inputs.size() > 1 || m_output.endsWith('/') || QFileInfo(m_output).isDir();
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
            intoFolder ? filterAll(request, context) : filterOne(request, context);
        if (recipeFile) {
            recipeFile->write(recipeFileBytes(applied).toStdString());
            recipeFile->commit();
        }
    }

private:
    void checkRecipeOutput(const Inputs& inputs) const {
        inputs.checkSparedBy(m_recipeOutput);
        if (placeOf(m_recipeOutput) == placeOf(m_output))
            throw UsageError(Text::tr("the recipe and the result need different names"));
        // With its name forgotten, the option would take the first input for it.
        if (QFileInfo(m_recipeOutput).size() == 0)
            return;
        try {
            readRecipe(m_recipeOutput);
        } catch (const Error&) {
            throw UsageError(Text::tr("%1: this is no recipe, so --save-recipe does not replace it")
                                 .arg(m_recipeOutput));
        }
    }

    Recipe filterOne(const FilterRequest& request, Context& context) const {
        request.spared.checkSparedBy(m_output);
        context.subject = m_inputs.first();
        return filterFile(
            m_inputs.first(), [this](Kind) { return m_output; }, request, context.job);
    }

    Recipe filterAll(const FilterRequest& request, Context& context) const {
        if (m_output == "-" || QFileInfo(m_output).isFile())
            throw UsageError(Text::tr("with several files, -o must name a folder"));
        if (!m_recipeOutput.isEmpty() && (request.removePattern || request.removeHum))
            throw UsageError(
                Text::tr("patterns and hum are found anew in each file, so there is no "
                         "one recipe to save. Save it from a single file"));
        QStringList failed;
        runBatch(m_inputs, m_output, request, context.job, [&](const BatchOutcome& outcome) {
            for (const QString& warning : outcome.warnings)
                printWarning(outcome.input, warning);
            if (!outcome.error.isEmpty()) {
                printError(outcome.error);
                failed << outcome.input;
            }
        });
        if (!failed.isEmpty())
            throw Error(Text::tr("%1 of %2 files failed: %3")
                            .arg(failed.size())
                            .arg(m_inputs.size())
                            .arg(failed.join(", ")));
        return request.recipe;
    }

    QStringList m_inputs;
    QString m_output;
    QString m_recipeOutput;
    FilterArguments m_arguments;
};

} // namespace

std::unique_ptr<Command> makeFilterCommand() {
    return std::make_unique<FilterCommand>();
}

} // namespace phasor::cli
