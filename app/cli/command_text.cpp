#include "app/cli/command_text.h"

#include "app/cli/filter_arguments.h"
#include "app/data/numbers.h"
#include "app/formats/read_options.h"
#include "app/formats/write.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>

namespace phasor::cli {
namespace {

/// Linux allows 128 KiB in one argument.
constexpr qsizetype longestArgument = 120'000;

QString shellQuoted(QString word) {
    static const QRegularExpression harmless(R"(\A[A-Za-z0-9_.,:/+-]+\z)");
    return harmless.match(word).hasMatch() ? word : "'" + word.replace('\'', R"('\'')") + "'";
}

void addBandWords(const Band& band, Words& words) {
    constexpr const char* names[] = {"--lowpass", "--highpass", "--bandpass", "--bandstop"};
    QStringList edges;
    if (band.usesLow())
        edges << exactText(band.low);
    if (band.usesHigh())
        edges << (band.automatic ? "auto" : exactText(band.high));
    words.emplace_back(names[static_cast<int>(band.type)], edges.join(':'));

    const QString curves[] = {"ideal", "gaussian",
                              "butterworth:" + QString::number(band.rolloff.order)};
    const Words::value_type rolloff{"--rolloff", curves[static_cast<int>(band.rolloff.curve)]};
    if (band.rolloff != Rolloff() && std::ranges::find(words, rolloff) == words.end())
        words.push_back(rolloff);
}

/// As much of the recipe as the ordinary options can say.
Words recipeWords(Recipe recipe) {
    Words words;
    for (const Step& step : recipe.steps) {
        if (const auto* band = step.as<Band>())
            addBandWords(*band, words);
        else if (const auto* notch = step.as<Notch>())
            words.emplace_back("--notch",
                               exactText(notch->frequency) + ':' + exactText(notch->width));
        else if (const auto* spot = step.as<ImageNotch>())
            words.emplace_back("--notch", exactText(spot->fx) + ',' + exactText(spot->fy) + ':' +
                                              exactText(spot->radius));
        else if (step.as<Denoise>() != nullptr && step.strength != 1)
            words.emplace_back("--denoise-strength", exactNumber(step.strength));
        else if (const char* option = infoOf(step.action).option)
            words.emplace_back(QString("--") + option,
                               std::visit(
                                   [](const auto& held) {
                                       if constexpr (requires { held.optionText(); })
                                           return held.optionText();
                                       return QString();
                                   },
                                   step.action));
    }
    Recipe usual;
    for (const auto& word : wordsOf([&](FieldVisitor& visitor) { recipe.visitSettings(visitor); },
                                    [&](FieldVisitor& visitor) { usual.visitSettings(visitor); }))
        words.push_back(word);
    if (recipe.strokes.closure != StrokeSettings::Closure::Detect)
        words.emplace_back(
            recipe.strokes.closure == StrokeSettings::Closure::Open ? "--open" : "--closed", "");
    return words;
}

/// Reading the words back is the only check that cannot fall behind the recipe's fields.
bool saysEverything(const Words& words, const Recipe& recipe, Kind kind) {
    FilterArguments arguments;
    try {
        applyWords(words, arguments.options());
        return recipeToJson(arguments.request({}).recipeFor(kind)) == recipeToJson(recipe);
    } catch (const Error&) {
        return false;
    }
}

} // namespace

QString filterCommandText(const Source& source, const Recipe& recipe) {
    if (source.path.isEmpty())
        throw Error(
            "this data is in no file yet. Save it as a project, which phasor filter can read");
    Recipe applied = recipe;
    std::erase_if(applied.steps, [](const Step& step) { return !step.enabled; });
    Words filtering = recipeWords(applied);
    if (!saysEverything(filtering, applied, source.kind())) {
        const QByteArray json =
            QJsonDocument::fromJson(recipeFileBytes(applied)).toJson(QJsonDocument::Compact);
        if (json.size() > longestArgument)
            throw Error("this recipe is too long for a command line. Save it, and use --recipe");
        filtering = {{"--recipe-json", QString::fromUtf8(json)}};
    }

    const QFileInfo input(source.path);
    QStringList line{"phasor", "filter", shellQuoted(input.absoluteFilePath())};
    ReadOptions options = source.options;
    ReadOptions usual;
    for (const Words& words : {wordsOf(walkOf(options), walkOf(usual)), filtering})
        for (const auto& [name, value] : words)
            // After "=", a value that starts with a minus sign cannot be taken for an option.
            line << (value.isEmpty()
                         ? name
                         : name + (value.startsWith('-') ? '=' : ' ') + shellQuoted(value));
    // Whoever runs the line has not chosen this name, so it has to be a free one.
    const QString stem = input.absoluteDir().filePath(input.completeBaseName() + "-filtered");
    const QString ending = '.' + resultExtension(source);
    QString output = stem + ending;
    for (int number = 2; QFileInfo::exists(output); ++number)
        output = stem + '-' + QString::number(number) + ending;
    line << "-o" << shellQuoted(output);
    return line.join(' ');
}

} // namespace phasor::cli
