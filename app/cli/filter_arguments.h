#pragma once

#include "app/cli/command.h"
#include "app/document/batch.h"
#include "app/pipeline/recipe_file.h"

namespace phasor::cli {

/// Turns the options of `filter` into a request. They add to, or override, a `--recipe`.
class FilterArguments {
public:
    std::vector<Option> options();
    /// Reads the files that the options name. What is returned refers to this.
    FilterRequest request(const ReadOptions& read);
    /// Those files.
    const QStringList& files() const { return m_files; }

private:
    void addStepOptions(std::vector<Option>& options);
    Recipe recipeFor(Kind kind, const SavedRecipe& saved, const std::vector<Action>& actions) const;

    QString m_recipePath;
    QString m_recipeJson;
    QStringList m_files;
    std::vector<std::function<Action(const ImageReader&)>> m_steps;
    Words m_settings;
    std::optional<Rolloff> m_rolloff;
    std::optional<double> m_denoiseStrength;
    bool m_open = false;
    bool m_closed = false;
};

} // namespace phasor::cli
