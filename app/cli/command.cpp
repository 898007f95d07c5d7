#include "app/cli/command.h"

#include "app/data/numbers.h"
#include "app/io/read_options.h"
#include "app/io/tables/units.h"
#include "app/project/project.h"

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
    return {names, nullptr, help, [&flag](const QString&) { flag = true; }};
}

Option jsonFlag(bool& flag) {
    return flagOption("--json", "Print JSON", flag);
}

int choiceIndex(const QString& text, std::span<const char* const> names) {
    const QStringList list(names.begin(), names.end());
    if (!list.contains(text))
        throw UsageError(Text::tr("'%1' is not one of %2").arg(text, list.join(", ")));
    return static_cast<int>(list.indexOf(text));
}

double positiveNumber(const QString& text) {
    const double value = parseNumber(text).value_or(0);
    if (value <= 0)
        throw UsageError(Text::tr("'%1' is not a number above zero").arg(text));
    return value;
}

std::size_t positiveCount(const QString& text) {
    const int count = text.toInt();
    if (count <= 0)
        throw UsageError(Text::tr("'%1' is not a whole number above zero").arg(text));
    return count;
}

std::vector<Option> CommonOptions::options() {
    static constexpr const char* engines[] = {"auto", "compute", "fragment", "radix2", "cpu"};
    static constexpr const char* kinds[] = {"signal", "image", "strokes"};
    static constexpr const char* marks[] = {".", ","};
    using Argument = const QString&;
    return {
        {"--engine", "NAME", "auto (default), compute, fragment, radix2 or cpu",
         choose(engine, engines)},
        {"--as", "KIND", "Read as signal, image or strokes, whatever the file looks like",
         [this](Argument text) { read.kind = static_cast<Kind>(choiceIndex(text, kinds)); }},
        {"--rate", "HZ", "The sample rate", [this](Argument text) { read.rate = parseRate(text); }},
        {"--channel", "NAME|N", "Read only this channel, counted from 1; repeatable",
         [this](Argument text) { read.channels << text; }, false, true},
        {"--axis-column", "NAME|N", "The column that holds time or distance, or none",
         [this](Argument text) { read.axisColumn = text; }},
        {"--axis-unit", "UNIT", "The unit of an axis that states none: s, ms, us, ns, h, nm, ...",
         [this](Argument text) { read.axisUnit = parseAxisUnit(text); }},
        {"--separator", "CHAR", "What divides a table's columns: a character, tab or space",
         [this](Argument text) {
             read.separator = text == "tab" ? "\t" : text == "space" ? " " : text;
             if (read.separator.size() != 1)
                 throw UsageError(Text::tr("'%1' is not one character, tab or space").arg(text));
         }},
        {"--decimal-mark", ".|,", "A table's decimal mark",
         [this](Argument text) { read.decimalMark = marks[choiceIndex(text, marks)]; }},
        {"--raw-type", "TYPE", "The sample type of a raw file: cf32, cs16, cu8, ...",
         [this](Argument text) { read.rawType = text; }},
        {"--pixel-size", "X[,Y]", "An image's pixel size, such as 0.5nm or 600dpi",
         [this](Argument text) { read.pixelSize = parsePixelSize(text); }},
    };
}

Source Context::read(const QString& path) {
    Source source = readWork(path, common.read, job).source;
    for (const QString& warning : source.warnings)
        printWarning(path, warning);
    if (subject.isEmpty())
        subject = path;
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
