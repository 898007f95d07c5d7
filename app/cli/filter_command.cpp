#include "app/cli/commands.h"
#include "app/cli/filter_arguments.h"
#include "app/io/atomic_file.h"
#include "app/recipe/recipe_file.h"

#include <QFileInfo>

namespace phasor::cli {
namespace {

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
        const FilterRequest request = m_arguments.request(context.common.read);
        // Opened first, so that a bad path stops the command before any result is written.
        std::optional<AtomicFile> recipeFile;
        if (!m_recipeOutput.isEmpty()) {
            checkNotAnInput(m_recipeOutput, m_inputs + QStringList(m_arguments.recipePath()));
            if (QFileInfo(m_recipeOutput).absoluteFilePath() ==
                QFileInfo(m_output).absoluteFilePath())
                throw UsageError(Text::tr("the recipe and the result need different names"));
            recipeFile.emplace(m_recipeOutput);
        }
        const bool intoFolder =
            m_inputs.size() > 1 || m_output.endsWith('/') || QFileInfo(m_output).isDir();
        const Recipe applied =
            intoFolder ? filterAll(request, context) : filterOne(request, context);
        if (recipeFile) {
            recipeFile->write(recipeFileBytes(applied).toStdString());
            recipeFile->commit();
        }
    }

private:
    Recipe filterOne(const FilterRequest& request, Context& context) const {
        checkNotAnInput(m_output, m_inputs);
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
