#include "app/cli/command_text.h"

#include "app/cli/filter_arguments.h"
#include "app/data/numbers.h"
#include "app/io/write.h"
#include "app/recipe/recipe_file.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>

namespace phasor::cli {
namespace {

/// Linux allows 128 KiB in one argument.
constexpr qsizetype longestArgument = 120'000;

/// An option and its value, which a flag lacks.
using Words = std::vector<std::pair<QString, QString>>;

QString shellQuoted(QString word) {
    static const QRegularExpression harmless(R"(\A[A-Za-z0-9_.,:/+-]+\z)");
    return harmless.match(word).hasMatch() ? word : "'" + word.replace('\'', R"('\'')") + "'";
}

QString pixelSizeText(const PixelSize& size) {
    const QString width = exactNumber(size.x) + size.unit;
    return size.x == size.y ? width : width + ',' + exactNumber(size.y) + size.unit;
}

Words readingWords(const ReadOptions& options) {
    Words words{{"--as", options.kind ? kindName(*options.kind) : ""},
                {"--rate", options.rate ? exactNumber(*options.rate) : ""},
                {"--axis-column", options.axisColumn},
                {"--axis-unit", options.axisUnit},
                {"--separator", options.separator == "\t" ? "tab" : options.separator},
                {"--decimal-mark", options.decimalMark},
                {"--raw-type", options.rawType},
                {"--pixel-size", options.pixelSize ? pixelSizeText(*options.pixelSize) : ""}};
    std::erase_if(words, [](const auto& word) { return word.second.isEmpty(); });
    for (const QString& channel : options.channels)
        words.emplace_back("--channel", channel);
    return words;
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
    if (band.rolloff != Rolloff() && std::find(words.begin(), words.end(), rolloff) == words.end())
        words.push_back(rolloff);
}

/// As much of the recipe as the ordinary options can say.
Words recipeWords(const Recipe& recipe) {
    Words words;
    for (const Filter& filter : recipe.filters) {
        if (const auto* band = std::get_if<Band>(&filter.shape))
            addBandWords(*band, words);
        else if (const auto* notch = std::get_if<Notch>(&filter.shape))
            words.emplace_back("--notch",
                               exactText(notch->frequency) + ':' + exactText(notch->width));
        else if (const auto* spot = std::get_if<Spot>(&filter.shape))
            words.emplace_back("--notch", exactText(spot->fx) + ',' + exactText(spot->fy) + ':' +
                                              exactText(spot->radius));
    }
    if (recipe.border == Border::Periodic)
        words.emplace_back("--border", "periodic");
    if (recipe.denoise.enabled && recipe.denoise.strength == 1)
        words.emplace_back("--denoise", "");
    else if (recipe.denoise.enabled)
        words.emplace_back("--denoise-strength", exactNumber(recipe.denoise.strength));
    if (recipe.strokes.closure != StrokeSettings::Closure::Detect)
        words.emplace_back(
            recipe.strokes.closure == StrokeSettings::Closure::Open ? "--open" : "--closed", "");
    if (recipe.strokes.ends == StrokeSettings::Ends::Free)
        words.emplace_back("--ends", "free");
    return words;
}

/// Reading the words back is the only check that cannot fall behind the recipe's fields.
bool saysEverything(const Words& words, const Recipe& recipe) {
    FilterArguments arguments;
    try {
        for (const auto& [name, value] : words)
            for (const Option& option : arguments.options())
                if (name == option.names)
                    option.take(value);
        return recipeToJson(arguments.request({}).recipe) == recipeToJson(recipe);
    } catch (const UsageError&) {
        return false;
    }
}

} // namespace

QString filterCommandText(const Source& source, const Recipe& recipe) {
    if (source.path.isEmpty())
        throw Error(Text::tr(
            "this data is in no file yet. Save it as a project, which phasor filter can read"));
    Recipe applied = recipe;
    std::erase_if(applied.filters, [](const Filter& filter) { return !filter.enabled; });
    Words filtering = recipeWords(applied);
    if (!saysEverything(filtering, applied)) {
        const QByteArray json =
            QJsonDocument::fromJson(recipeFileBytes(applied)).toJson(QJsonDocument::Compact);
        if (json.size() > longestArgument)
            throw Error(
                Text::tr("this recipe is too long for a command line. Save it, and use --recipe"));
        filtering = {{"--recipe-json", QString::fromUtf8(json)}};
    }

    const QFileInfo input(source.path);
    QStringList line{"phasor", "filter", shellQuoted(input.absoluteFilePath())};
    for (const Words& words : {readingWords(source.options), filtering})
        for (const auto& [name, value] : words)
            // After "=", a value that starts with a minus sign cannot be taken for an option.
            line << (value.isEmpty()
                         ? name
                         : name + (value.startsWith('-') ? '=' : ' ') + shellQuoted(value));
    // Whoever runs the line has not chosen this name, so it has to be a free one.
    const QString stem = input.absoluteDir().filePath(input.completeBaseName() + "-filtered");
    const QString ending = '.' + resultExtension(source.kind(), source.path);
    QString output = stem + ending;
    for (int number = 2; QFileInfo::exists(output); ++number)
        output = stem + '-' + QString::number(number) + ending;
    line << "-o" << shellQuoted(output);
    return line.join(' ');
}

} // namespace phasor::cli
