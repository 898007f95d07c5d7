#include "app/cli/command.h"

#include "app/data/numbers.h"
#include "app/document/project/project.h"
#include "app/formats/read_options.h"

#include <QJsonDocument>

#include <cstdio>

namespace phasor::cli {
namespace {

void printTo(std::FILE* stream, const QString& line) {
    const QByteArray bytes = line.toUtf8() + '\n';
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
}

} // namespace

Option inputArgument(const char* name, const char* help, QString& path) {
    return {name, "", help, [&path](const QString& text) { path = text; }, true};
}

Option inputArguments(const char* name, const char* help, QStringList& paths) {
    return {name, "", help, [&paths](const QString& text) { paths << text; }, true, true};
}

Option outputOption(const char* help, QString& path) {
    return {"-o,--output", "OUT", help, [&path](const QString& text) { path = text; }, true};
}

Option flagOption(const char* names, const char* help, bool& flag) {
    return {names, {}, help, [&flag](const QString&) { flag = true; }};
}

Option jsonFlag(bool& flag) {
    return flagOption("--json", "Print JSON", flag);
}

std::vector<Option> optionsOf(const FieldWalk& walk) {
    std::vector<Option> options;
    FieldVisitor::forEachLeaf(walk, [&](const Field& field, const FieldRef& value) {
        if (field.option == nullptr)
            return;
        Option option{QString("--") + field.option, QString(field.key).section('_', -1).toUpper(),
                      Text::tr(field.tip)};
        option.take = [walk, name = field.option](const QString& text) {
            FieldVisitor::forEachLeaf(walk, [&](const Field& own, const FieldRef& target) {
                if (qstrcmp(own.option, name) == 0)
                    setFromText(own, target, text);
            });
        };
        option.repeatable = std::holds_alternative<QStringList*>(value);
        if (const auto* choice = std::get_if<ChoiceRef>(&value)) {
            QStringList keys;
            for (const Choice& one : choice->choices)
                keys << one.key;
            option.value = keys.join('|');
        }
        if (std::holds_alternative<bool*>(value))
            option.value.reset();
        else if (!textOf(value).isEmpty())
            option.help += Text::tr(" (default %1)", textOf(value));
        options.push_back(std::move(option));
    });
    return options;
}

Words wordsOf(const FieldWalk& walk, const FieldWalk& usual) {
    QHash<QString, QString> defaults;
    FieldVisitor::forEachLeaf(usual, [&](const Field& field, const FieldRef& value) {
        defaults[field.option] = textOf(value);
    });
    Words words;
    FieldVisitor::forEachLeaf(walk, [&](const Field& field, const FieldRef& value) {
        if (field.option != nullptr && textOf(value) != defaults[field.option])
            for (const QString& text : textOf(value).split('\n'))
                words.emplace_back(QString("--") + field.option,
                                   std::holds_alternative<bool*>(value) ? "" : text);
    });
    return words;
}

void applyWords(const Words& words, const std::vector<Option>& options) {
    for (const auto& [name, value] : words)
        for (const Option& option : options)
            if (name == option.names)
                option.take(value);
}

int choiceIndex(const QString& text, std::span<const char* const> names) {
    const QStringList list(names.begin(), names.end());
    if (!list.contains(text))
        throw UsageError("'%1' is not one of %2", text, list.join(", "));
    return static_cast<int>(list.indexOf(text));
}

double positiveNumber(const QString& text) {
    const double value = parseNumber(text).value_or(0);
    if (value <= 0)
        throw UsageError("'%1' is not a number above zero", text);
    return value;
}

std::size_t positiveCount(const QString& text) {
    const int count = text.toInt();
    if (count <= 0)
        throw UsageError("'%1' is not a whole number above zero", text);
    return count;
}

std::vector<Option> CommonOptions::options() {
    static constexpr const char* engines[] = {"auto", "compute", "fragment", "radix2", "cpu"};
    std::vector<Option> all = optionsOf(walkOf(read));
    all.push_back({"--engine", "NAME", "auto (default), compute, fragment, radix2 or cpu",
                   choose(engine, engines)});
    return all;
}

Source Context::read(const QString& path, unsigned kinds) {
    Source source = readWork(path, common.read, job).source;
    for (const QString& warning : source.warnings)
        printWarning(path, warning);
    if (subject.isEmpty())
        subject = path;
    QStringList wanted;
    for (const Kind kind : {Kind::Signal, Kind::Strokes, Kind::Image})
        if (includes(kinds, kind))
            wanted << kindName(kind);
    if (!includes(kinds, source.kind()))
        throw Error("%1: this command takes %2 data, and this was read as %3 data. If that is "
                    "wrong, add --as %4",
                    path, wanted.join(" or "), kindName(source.kind()), wanted.first());
    return source;
}

void print(const QString& line) {
    printTo(stdout, line);
}

void printJson(const QJsonObject& object) {
    print(QString::fromUtf8(QJsonDocument(object).toJson().trimmed()));
}

void printWarning(const QString& subject, const QString& warning) {
    printTo(stderr, "phasor: " + (subject.isEmpty() ? QString() : subject + ": ") +
                        Text::tr("warning: ") + warning);
}

void printError(const QString& message) {
    printTo(stderr, "phasor: " + message);
}

} // namespace phasor::cli
