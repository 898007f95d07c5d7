#include "app/cli/command_text.h"
#include "app/io/atomic_file.h"
#include "app/project/project.h"
#include "app/project/recovery.h"
#include "app/recipe/recipe_file.h"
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

/// Gives every field a random value within its bounds.
class Scrambler : public FieldVisitor {
public:
    explicit Scrambler(unsigned seed) : m_random(seed) {}

    void visit(const Field&, bool& value) override { value = m_random() % 2 == 0; }
    void visit(const Field& field, int& value) override {
        if (field.label != nullptr)
            value = static_cast<int>(within(field));
    }
    void visit(const Field& field, double& value) override {
        if (field.label != nullptr)
            value = within(field);
    }
    void visit(const Field& field, Frequency& value) override {
        const char* units[] = {"Hz", "kHz", "/px", "bins"};
        value = {within(field), units[m_random() % 4]};
    }
    void visit(const Field&, std::vector<double>&) override {}
    void visitChoice(const Field&, int& index, std::span<const Choice> choices) override {
        index = static_cast<int>(m_random() % choices.size());
    }

private:
    double within(const Field& field) {
        const double low = std::max(field.min, -100.0);
        return std::uniform_real_distribution(low, std::min(field.max, low + 200))(m_random);
    }
    std::mt19937 m_random;
};

template <std::size_t... Index>
std::vector<Filter> oneOfEachShape(std::index_sequence<Index...>) {
    return {Filter{Shape(std::in_place_index<Index>)}...};
}

TEST(Recipe, EveryShapeAndSettingSurvivesSaving) {
    for (unsigned seed = 0; seed < 50; ++seed) {
        Scrambler scrambler(seed);
        Recipe recipe{oneOfEachShape(std::make_index_sequence<std::variant_size_v<Shape>>())};
        for (Filter& filter : recipe.filters)
            filter.visitFields(scrambler);
        for (const Kind kind : {Kind::Signal, Kind::Image, Kind::Strokes})
            recipe.visitSettings(scrambler, kind);
        EXPECT_TRUE(parseRecipe(recipeFileBytes(recipe)) == recipe)
            << recipeFileBytes(recipe).data();
    }
}

TEST(Recipe, FaultsAreNamed) {
    const auto faultIn = [](const QByteArray& filter, const QByteArray& version = "1") {
        return failureOf([&] {
            parseRecipe(R"({"format": "phasor-recipe", "version": )" + version +
                        R"(, "filters": [)" + filter + "]}");
        });
    };
    EXPECT_THAT(faultIn("", "2"), HasSubstr("format version 2"));
    EXPECT_THAT(faultIn(R"({"shape": "blob"})"), HasSubstr("blob"));
    EXPECT_THAT(faultIn(R"({"shape": "band", "high": "1Hz", "strenght": 1})"),
                HasSubstr("strenght"));
    EXPECT_THAT(faultIn(R"({"shape": "band", "high": "1Hz", "strength": 7})"),
                HasSubstr("strength"));
    EXPECT_THAT(faultIn(R"({"shape": "band", "high": "-1Hz"})"), HasSubstr("high"));
    EXPECT_THAT(faultIn(R"({"shape": "band"})"), HasSubstr("high"));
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
    Recipe recipe{.filters = {{Band{.high = {8, "bins"}}}}};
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
    EXPECT_THAT(faultAfter(R"("version": 1)", R"("version": 9)"),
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

// The fixtures are what version 1 wrote. They never change.
TEST(FormatOne, RecipesOpenWhole) {
    const Recipe recipe = readRecipe(fixtureFolder + "format1/recipe.json");
    QJsonObject saved = jsonIn(fixtureFolder + "format1/recipe.json");
    saved.remove("format");
    saved.remove("version");
    expectKept(saved, recipeToJson(recipe), "recipe");
    EXPECT_TRUE(std::get<Band>(recipe.filters.at(0).shape).high == (Frequency{2, "kHz"}));
}

TEST_F(ProjectFile, FormatOneOpensWhole) {
    for (const QString name : {"signal", "pasted-signal", "image", "strokes"}) {
        const QString fixture = fixtureFolder + "format1/" + name + ".phasor";
        const Project project = readProject(fixture, progress);
        writeProject(project.source, project.recipe, project.view, project.title, path);
        const QJsonObject saved = jsonIn(fixture);
        const QJsonObject now = jsonIn(path);
        for (const char* key : {"recipe", "view", "title"})
            expectKept(saved[key], now[key], name + '/' + key);
        for (const char* key : {"kind", "data", "options"})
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
        .filters = {{Band{.high = {40, "Hz"}}}, {Notch{{-50, "Hz"}, {2, "Hz"}}}, {Comb(), false}}};
    EXPECT_EQ(
        cli::filterCommandText(source, recipe).toStdString(),
        R"(phasor filter '/data/it'\''s $x.csv' --rate 1000 --lowpass 40Hz --notch=-50Hz:2Hz -o '/data/it'\''s $x-filtered.csv')");
    recipe.filters[0].strength = 0.5;
    EXPECT_THAT(cli::filterCommandText(source, recipe).toStdString(),
                HasSubstr("--recipe-json '{"));
    EXPECT_THROW(cli::filterCommandText(Source(), recipe), Error);
}

} // namespace
} // namespace phasor
