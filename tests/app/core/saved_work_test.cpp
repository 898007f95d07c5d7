#include "app/cli/command_text.h"
#include "app/document/project/project.h"
#include "app/document/project/recovery.h"
#include "app/pipeline/recipe_file.h"
#include "app/report/atomic_file.h"
#include "tests/support/errors.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <gmock/gmock.h>

#include <random>

namespace phasor {
namespace {

using test::failureOf;
using testing::HasSubstr;

const QString fixtureFolder = qEnvironmentVariable("PHASOR_SOURCE") + "/tests/fixtures/";

/// Gives every labelled field a random value within its bounds.
void scramble(const FieldWalk& walk, std::mt19937& random) {
    FieldVisitor::forEachLeaf(walk, [&](const Field& field, const FieldRef& value) {
        const double low = std::max(field.min, -100.0);
        const double number =
            std::uniform_real_distribution(low, std::min(field.max, low + 200))(random);
        const char* units[] = {"Hz", "kHz", "/px", "bins"};
        std::visit(Cases{[&](bool* flag) { *flag = random() % 2 == 0; },
                         [&](int* whole) { *whole = static_cast<int>(number); },
                         [&](double* real) { *real = number; },
                         [&](Frequency* frequency) {
                             *frequency = {number, units[random() % 4]};
                         },
                         [&](const ChoiceRef& choice) {
                             *choice.index = static_cast<int>(random() % choice.choices.size());
                         },
                         [](const auto&) {}},
                   value);
    });
}

TEST(Recipe, EveryStepAndSettingSurvivesSaving) {
    const Scope scope{{{.rectangle = {1, 2, 3, 4}, .inverted = true}},
                      {1, 3},
                      {2},
                      {5},
                      Frequency{2.5, "s"},
                      Frequency{900, "samples"}};
    for (unsigned seed = 0; seed < 50; ++seed) {
        std::mt19937 random(seed);
        Recipe recipe{.scope = scope};
        for (const Action& action : oneOfEach<Action>()) {
            Step& step = recipe.steps.emplace_back(Step{action});
            scramble([&](FieldVisitor& visitor) { step.visitSettings(visitor); }, random);
            step.scope = infoOf(action).blends ? scope : Scope();
            step.parts.resize(step.finds() ? 2 : 0, {Wedge{30}, false});
        }
        scramble([&](FieldVisitor& visitor) { recipe.visitSettings(visitor); }, random);
        const QByteArray bytes = recipeFileBytes(recipe);
        const Recipe read = SavedRecipe::parse(bytes).forKind(Kind::Image);
        EXPECT_TRUE(read == recipe) << bytes.data();
    }
}

TEST(Recipe, FaultsAreNamed) {
    const auto faultIn = [](const QByteArray& step, const QByteArray& version = "2") {
        return failureOf([&] {
            SavedRecipe::parse(R"({"format": "phasor-recipe", "version": )" + version +
                               R"(, "steps": [)" + step + "]}");
        });
    };
    EXPECT_THAT(faultIn("", "3"), HasSubstr("format version 3"));
    EXPECT_THAT(faultIn(R"({"step": "blob"})"), HasSubstr("blob"));
    EXPECT_THAT(faultIn(R"({"high": "1Hz"})"), HasSubstr("which it is"));
    EXPECT_THAT(faultIn(R"({"step": "band", "high": "1Hz", "strenght": 1})"),
                HasSubstr("strenght"));
    EXPECT_THAT(faultIn(R"({"step": "band", "high": "1Hz", "strength": 7})"),
                HasSubstr("strength"));
    EXPECT_THAT(faultIn(R"({"step": "band", "high": "-1Hz"})"), HasSubstr("high"));
    EXPECT_THAT(faultIn(R"({"step": "band"})"), HasSubstr("high"));
    EXPECT_THAT(faultIn(R"({"step": "denoise", "scope": {"start": "5Hz"}})"), HasSubstr("start"));
    EXPECT_THAT(faultIn(R"({"step": "crop", "strength": 0.5})"), HasSubstr("strength"));
    EXPECT_THAT(faultIn("{"), HasSubstr("line 1"));
}

TEST(Frequency, ARangeNamesASharedUnitOnce) {
    EXPECT_EQ(displayText({0.1, "/px"}, {0.25, "/px"}), "0.1 to 0.25 cycles/px");
    EXPECT_EQ(displayText({1500, "Hz"}, {4000, "Hz"}), "1.5 to 4 kHz");
    EXPECT_EQ(displayText({300, "Hz"}, {4000, "Hz"}), "300 Hz to 4 kHz");
}

TEST(Frequency, UnitsAndPeriodsConvert) {
    const Sampling audio =
        Sampling::of(Signal{.channels = {{.samples = std::vector<float>(4800)}}, .rate = 48000});
    EXPECT_DOUBLE_EQ(audio.toNative(parseFrequency("2kHz")), 2000);
    EXPECT_DOUBLE_EQ(audio.toNative(parseFrequency("4ms")), 250);
    EXPECT_DOUBLE_EQ(audio.toNative(parseFrequency("3bins")), 30);
    const Sampling scan = Sampling::of(ImageInfo{
        .width = 100, .height = 50, .pixelSize = PixelSize{1 / 600.0, 1 / 600.0, 0, "inch"}});
    EXPECT_DOUBLE_EQ(scan.toNative(parseFrequency("8px")), 0.125);
    EXPECT_NEAR(scan.toNative(parseFrequency("150lpi")), 0.25, 1e-12);
    EXPECT_NEAR(scan.toNative(parseFrequency("0.254mm")), 1 / 6.0, 1e-12);
    EXPECT_THROW(scan.toNative(parseFrequency("1Hz")), Error);
    EXPECT_THROW(parseFrequency("5 parsecs"), UsageError);
    EXPECT_THROW(parseFrequency("nan"), UsageError);
}

Image rampImage() {
    Image image({.width = 5,
                 .height = 3,
                 .channels = 2,
                 .type = SampleType::UInt16,
                 .pixelSize = PixelSize{2, 3, 0, "nm"},
                 .iccProfile = "icc"});
    std::iota(image.samples<std::uint16_t>().begin(), image.samples<std::uint16_t>().end(), 60000);
    return image;
}

class ProjectFile : public testing::Test {
protected:
    Project savedAndRead(const Source& source) {
        writeProject(source, recipe, {{"zoom", 2}}, "A <b>title", path);
        return readProject(path, progress);
    }

    QTemporaryDir folder;
    QString path = folder.filePath("work.phasor");
    Recipe recipe{.steps = {{Band{.high = {8, "bins"}}}}};
    Progress progress;
};

TEST_F(ProjectFile, HoldsDataThatHasNoFile) {
    const Strokes drawing{{{{{0.1, 2}, {3, 1e-9}}, {0.5, 1}, {1.7e12, 1.7e12 + 1}, true, 3}}, "ms"};
    const Project project = savedAndRead({drawing});
    EXPECT_TRUE(std::get<Strokes>(project.source.data) == drawing);
    EXPECT_TRUE(project.recipe == recipe);
    EXPECT_EQ(project.view["zoom"].toInt(), 2);
    EXPECT_EQ(project.title, "A <b>title");

    const Image original = rampImage();
    const Image image = std::get<Image>(savedAndRead({original}).source.data);
    EXPECT_TRUE(std::ranges::equal(image.bytes(), original.bytes()));
    EXPECT_TRUE(image.pixelSize == original.pixelSize);
    EXPECT_EQ(image.iccProfile, "icc");

    const Channel channel{"=1+1", "V", {1, 2}, {3, 4}, 1e9, {1e9 + 1, 1e9 + 2}};
    const Signal signal =
        std::get<Signal>(savedAndRead({Signal{{channel}, 1 / 3.0, "m", 1.7e9}}).source.data);
    EXPECT_EQ(signal.channels[0].name, channel.name);
    EXPECT_EQ(signal.channels[0].imaginary, channel.imaginary);
    EXPECT_EQ(signal.channels[0].value(1), 1e9 + 2);
    EXPECT_EQ(signal.rate, 1 / 3.0);
    EXPECT_EQ(signal.start, 1.7e9);
}

TEST_F(ProjectFile, FollowsItsSourceAndSaysWhenItHasGoneOrChanged) {
    QDir(folder.path()).mkpath("a/data");
    path = folder.filePath("a/work.phasor");
    writeFileAtomically(folder.filePath("a/data/x.csv"), "1\n2\n3\n");
    savedAndRead(readWork(folder.filePath("a/data/x.csv"), {.rate = 250}, progress).source);

    ASSERT_TRUE(QDir(folder.path()).rename("a", "b"));
    path = folder.filePath("b/work.phasor");
    EXPECT_EQ(std::get<Signal>(readProject(path, progress).source.data).rate, 250);

    ASSERT_TRUE(QFile::remove(folder.filePath("b/data/x.csv")));
    EXPECT_THROW(readProject(path, progress), MissingSource);
    writeFileAtomically(folder.filePath("y.csv"), "1\n2\n3\n4\n");
    const Source found = readProject(path, progress, folder.filePath("y.csv")).source;
    EXPECT_EQ(std::get<Signal>(found.data).length(), 4U);
    EXPECT_THAT(found.warnings.join(' ').toStdString(), HasSubstr("has changed"));
}

TEST_F(ProjectFile, DamageAndNewerVersionsAreRefusedByName) {
    const auto faultAfter = [&](const QByteArray& before, const QByteArray& after) {
        savedAndRead({rampImage()});
        QFile file(path);
        file.open(QIODevice::ReadOnly);
        writeFileAtomically(path, file.readAll().replace(before, after));
        return failureOf([&] { readProject(path, progress); });
    };
    EXPECT_THAT(faultAfter(R"("version": 2)", R"("version": 9)"),
                HasSubstr("work.phasor: this project has format version 9"));
    EXPECT_THAT(faultAfter(R"("width": 5)", R"("width": 6)"), HasSubstr("samples"));
    EXPECT_THAT(faultAfter(R"("width": 5)", R"("width": 2000000000)"), HasSubstr("megapixels"));
    EXPECT_THAT(faultAfter("uint16", "uint17"), HasSubstr("dtype"));
}

/// Every key in `saved` is in `now` with the same value; a later version may add keys.
void expectKept(const QJsonValue& saved, const QJsonValue& now, const QString& where) {
    if (saved.isObject())
        for (const QString& key : saved.toObject().keys())
            expectKept(saved[key], now[key], where + '/' + key);
    else if (saved.isArray())
        for (int index = 0; index < saved.toArray().size(); ++index)
            expectKept(saved[index], now[index], where + '/' + QString::number(index));
    else
        EXPECT_TRUE(saved == now) << where.toStdString();
}

QJsonObject jsonIn(const QString& path) {
    QFile file(path);
    EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << path.toStdString();
    return QJsonDocument::fromJson(file.readAll()).object();
}

/// Every value of a recipe of format 1 has its place in that of today.
void expectMigrated(QJsonObject saved, const QJsonObject& now, const QString& where) {
    QJsonArray unmatched = now["steps"].toArray();
    const auto takeStep = [&](const QString& key) {
        for (qsizetype i = 0; i < unmatched.size(); ++i)
            if (unmatched.at(i)["step"] == key)
                return unmatched.takeAt(i);
        return QJsonValue();
    };
    const QMap<QString, QString> renamed = {{"spot", "image_notch"}, {"sinusoid", "wave"}};
    qsizetype protections = 0;
    for (const auto entry : saved.take("filters").toArray()) {
        QJsonObject filter = entry.toObject();
        const QString shape = filter.take("shape").toString();
        expectKept(filter,
                   shape == "protect" ? now["scope"]["protections"][protections++]
                                      : takeStep(renamed.value(shape, shape)),
                   where + '/' + shape);
    }
    const QJsonValue denoise = takeStep("denoise");
    if (const QJsonValue was = saved.take("denoise");
        was != QJsonObject{{"enabled", false}, {"strength", 1}})
        expectKept(was, denoise, where + "/denoise");
    expectKept(saved.take("signal"), denoise, where + "/signal");
    expectKept(saved, now, where);
    EXPECT_TRUE(unmatched.isEmpty());
}

// The fixtures are what each version wrote. They never change.
TEST(FormatOne, RecipesOpenWholeAndInTheOrderThatTheyRanIn) {
    const SavedRecipe read = SavedRecipe::read(fixtureFolder + "format1/recipe.json");
    QJsonObject saved = jsonIn(fixtureFolder + "format1/recipe.json");
    saved.remove("format");
    saved.remove("version");
    for (const Kind kind : {Kind::Signal, Kind::Image})
        expectMigrated(saved, recipeToJson(read.forKind(kind)), "recipe");
    const std::vector<Step> steps = read.forKind(Kind::Signal).steps;
    EXPECT_NE(steps.at(0).as<Denoise>(), nullptr);
    EXPECT_NE(steps.at(1).as<Erase>(), nullptr);
    EXPECT_TRUE(std::get<Band>(steps.at(2).action).high == (Frequency{2, "kHz"}));
    EXPECT_NE(read.forKind(Kind::Image).steps.back().as<Denoise>(), nullptr);
}

TEST_F(ProjectFile, FormatOneOpensWhole) {
    for (const QString name : {"signal", "pasted-signal", "image", "strokes"}) {
        const QString fixture = fixtureFolder + "format1/" + name + ".phasor";
        const Project project = readProject(fixture, progress);
        writeProject(project.source, project.recipe, project.view, project.title, path);
        const QJsonObject saved = jsonIn(fixture);
        const QJsonObject now = jsonIn(path);
        expectMigrated(saved["recipe"].toObject(), now["recipe"].toObject(), name);
        for (const char* key : {"view", "title"})
            expectKept(saved[key], now[key], name + '/' + key);
        for (const char* key : {"kind", "data"})
            expectKept(saved["source"][key], now["source"][key], name + '/' + key);
        const QJsonValue options = saved["source"]["options"];
        EXPECT_EQ(project.source.options.rate.value_or(0), options["rate"].toDouble());
        EXPECT_EQ(project.source.options.channels, options["channels"].toVariant().toStringList());
        EXPECT_TRUE(readProject(path, progress).source.options == project.source.options);
    }
}

TEST_F(ProjectFile, FormatOneKeepsEveryOptionOfReading) {
    writeFileAtomically(folder.filePath("m.txt"), "1,5;2;3\n4;5;6\n");
    writeFileAtomically(path,
                        R"({"format": "phasor-project", "version": 1, "recipe": {"filters": []},
        "source": {"kind": "image", "path": "m.txt", "options": {"kind": "image", "rate": 0.1,
        "separator": ";", "decimal_mark": ",", "axis_column": "none",
        "pixel_size": {"x": 0.1, "y": 0.25, "z": 0, "unit": "inch"}}}})");
    const ReadOptions expected{.kind = Kind::Image,
                               .rate = 0.1,
                               .axisColumn = "none",
                               .separator = ";",
                               .decimalMark = ",",
                               .pixelSize = PixelSize{0.1, 0.25, 0, "inch"}};
    EXPECT_TRUE(readProject(path, progress).source.options == expected);
}

TEST(FormatTwo, ARecipeOfEveryStepOpensWhole) {
    const QString fixture = fixtureFolder + "format2/recipe.json";
    const QByteArray now = recipeFileBytes(SavedRecipe::read(fixture).forKind(Kind::Image));
    expectKept(jsonIn(fixture), QJsonDocument::fromJson(now).object(), "recipe");
}

TEST_F(ProjectFile, FormatTwoOpensWhole) {
    for (const QString name : {"signal", "image", "strokes"}) {
        const QString fixture = fixtureFolder + "format2/" + name + ".phasor";
        const Project project = readProject(fixture, progress);
        EXPECT_TRUE(project.source.warnings.isEmpty());
        writeProject(project.source, project.recipe, project.view, project.title, path);
        const QJsonObject saved = jsonIn(fixture);
        const QJsonObject now = jsonIn(path);
        for (const char* key : {"recipe", "view", "title"})
            expectKept(saved[key], now[key], name + '/' + key);
        for (const char* key : {"kind", "options", "file", "data"})
            expectKept(saved["source"][key], now["source"][key], name + '/' + key);
    }
}

TEST(Recovery, OffersOnlyWhatNoRunningProgramOwns) {
    QString left;
    {
        RecoveryFolder running;
        const QString path = running.newPath();
        writeFileAtomically(path, "{}");
        EXPECT_TRUE(RecoveryFolder().claimAbandoned().isEmpty());
        EXPECT_FALSE(QFile::permissions(QFileInfo(path).path())
                         .testAnyFlags(QFile::ExeGroup | QFile::ExeOther));
        // A folder with no living owner, as after a crash.
        left = QFileInfo(path).path() + "-crashed/1.phasor";
        QDir().mkpath(QFileInfo(left).path());
        QFile::copy(path, left);
    }
    RecoveryFolder first;
    EXPECT_EQ(first.claimAbandoned(), QStringList(left));
    EXPECT_TRUE(RecoveryFolder().claimAbandoned().isEmpty());
    QFile::remove(left);
}

TEST(CommandText, UsesPlainOptionsOnlyWhereTheySayEverything) {
    const Source source{Signal(), "/data/it's $x.csv", {.rate = 1000}};
    Recipe recipe{
        .steps = {{Band{.high = {40, "Hz"}}}, {Notch{{-50, "Hz"}, {2, "Hz"}}}, {Comb(), false}}};
    EXPECT_EQ(
        cli::filterCommandText(source, recipe).toStdString(),
        R"(phasor filter '/data/it'\''s $x.csv' --rate 1000 --lowpass 40Hz --notch=-50Hz:2Hz -o '/data/it'\''s $x-filtered.csv')");
    recipe.steps[0].strength = 0.5;
    EXPECT_THAT(cli::filterCommandText(source, recipe).toStdString(),
                HasSubstr("--recipe-json '{"));
    EXPECT_THROW(cli::filterCommandText(Source(), recipe), Error);
}

} // namespace
} // namespace phasor
