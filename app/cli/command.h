#pragma once

#include "app/data/fields.h"
#include "app/data/job.h"
#include "gpu/engine.h"

#include <QJsonObject>

#include <memory>

namespace phasor::cli {

/// One option or positional argument. Only the parser includes CLI11, which is slow to compile.
struct Option {
    QString names;                ///< "-o,--output", or "FILE" for a positional
    std::optional<QString> value; ///< the value's name in the help; none for a flag
    QString help;
    std::function<void(const QString&)> take; ///< may throw UsageError
    bool required = false;
    bool repeatable = false;
};

Option inputArgument(const char* name, const char* help, QString& path);
Option inputArguments(const char* name, const char* help, QStringList& paths);
Option outputOption(const char* help, QString& path);
Option flagOption(const char* names, const char* help, bool& flag);
Option jsonFlag(bool& flag);

/// One for each field that is an option. What `walk` refers to must outlive them.
std::vector<Option> optionsOf(const FieldWalk& walk);
/// An option's name, and its value, which a flag lacks.
using Words = std::vector<std::pair<QString, QString>>;
/// The options that turn the fields of `usual` into those of `walk`.
Words wordsOf(const FieldWalk& walk, const FieldWalk& usual);
void applyWords(const Words& words, const std::vector<Option>& options);

// These throw UsageError.
int choiceIndex(const QString& text, std::span<const char* const> names);
double positiveNumber(const QString& text);
std::size_t positiveCount(const QString& text);

/// Sets `value` to the enumerator at the same place as the given name in `names`.
template <class Enum>
std::function<void(const QString&)> choose(Enum& value, std::span<const char* const> names) {
    return [&value, names](const QString& text) {
        value = static_cast<Enum>(choiceIndex(text, names));
    };
}

/// The options that every command takes.
struct CommonOptions {
    gpu::Engine engine = gpu::Engine::Auto;
    ReadOptions read;

    std::vector<Option> options();
};

/// What a command runs with. The job's warnings and the device's notices are printed at the end.
struct Context {
    const CommonOptions& common;
    Job& job;
    QString subject; ///< the file that warnings and errors are about

    /// Reads with the common options, prints the reader's warnings, and sets `subject` if unset.
    /// Throws Error for data of any other kind than `kinds`.
    Source read(const QString& path, unsigned kinds = ForAll);
};

void print(const QString& line);
void printJson(const QJsonObject& object);
void printWarning(const QString& subject, const QString& warning);
void printError(const QString& message);

/// A subcommand. Failure is an exception: UsageError exits with 2, any other with 1.
class Command {
public:
    virtual ~Command() = default;
    virtual std::vector<Option> options() = 0;
    virtual void run(Context& context) = 0;
};

} // namespace phasor::cli
