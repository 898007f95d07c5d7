#include "gpu/fft.h"
#include "gpu/radix2_trace.h"
#include "tests/support/window_driver.h"
#include "ui/help/pass_diagram.h"
#include "ui/views/plot_view.h"
#include <QtWidgets>
#include <gtest/gtest.h>

namespace phasor::test {
namespace {

Signal twoTones() {
    Signal signal{.channels = {{"Sway", "V", std::vector<float>(2000)}}, .rate = 1000};
    for (std::size_t n = 0; n < signal.length(); ++n)
        signal.channels[0].samples[n] =
            static_cast<float>(std::sin(0.25 * std::numbers::pi * static_cast<double>(n)) +
                               0.3 * std::sin(2.0 * static_cast<double>(n)));
    return signal;
}

Image stripedSquare() {
    Image image({.width = 64, .height = 64});
    for (std::size_t i = 0; i < image.bytes().size(); ++i)
        image.bytes()[i] = static_cast<std::byte>(i % 8 * 20 + i / 64);
    return image;
}

Strokes wobblyRing() {
    Strokes drawing{{Stroke()}};
    for (int n = 0; n < 200; ++n)
        drawing.strokes[0].points.push_back(std::polar(100 + std::sin(n * n), 0.03 * n));
    return drawing;
}

template <class T>
T& named(const QWidget& parent, const QString& name) {
    for (T* child : parent.findChildren<T*>())
        if (child->accessibleName() == name && child->isVisible())
            return *child;
    throw std::runtime_error("nothing is called " + name.toStdString());
}

void chooseInContext(WindowDriver& user, QWidget& widget, const QString& text) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, widget.rect().center(),
                            widget.mapToGlobal(widget.rect().center()));
    QApplication::sendEvent(&widget, &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find(
        actions, text, [](const QAction* action) { return action->iconText().remove("…"); });
    menu->close();
    ASSERT_NE(found, actions.end()) << text.toStdString();
    (*found)->trigger();
    user.settle();
}

void typeSetting(WindowDriver& user, const QString& name, const QString& text) {
    auto& line = named<QLineEdit>(*QApplication::activeModalWidget(), name);
    line.selectAll();
    QTest::keyClicks(&line, text);
    QTest::keyClick(&line, Qt::Key_Return);
    user.settle();
}

QString textOfFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

class Figures : public testing::Test {
protected:
    void TearDown() override { QSettings().remove("figures"); }

    Report reportOfPane(Workspace& tab, const QString& title) {
        const std::vector<Export> all = tab.exports();
        return std::ranges::find(all, title, &Export::title)->report()(job);
    }

    WindowDriver user;
    gpu::Device cpu{gpu::Engine::Cpu};
    Job job{cpu};
};

TEST_F(Figures, EveryPaneOfEveryKindIsWritten) {
    int written = 0;
    for (const Data& data : {Data(twoTones()), Data(stripedSquare()), Data(wobblyRing())}) {
        Workspace& tab = user.open(data);
        user.choose({"Tools", "Add Step", "Low-pass"});
        for (const Export& what : tab.exports())
            if (what.content == Export::Content::Figure) {
                SCOPED_TRACE(what.title.toStdString());
                const QImage picture(user.exportAs(what.title, QString("%1.png").arg(written++)));
                EXPECT_GT(picture.width(), 600);
                EXPECT_GT(picture.convertToFormat(QImage::Format_Indexed8).colorCount(), 30);
            }
    }
    EXPECT_EQ(written, 8);
}

TEST_F(Figures, TheZoomAndTheStyleReachTheFileAndTheProject) {
    Workspace& tab = user.open(twoTones());
    auto& plot = named<PlotView>(tab, "Spectrum");
    plot.setUserRange(plot.xAxis, {100, 150});
    chooseInContext(user, plot, "Save Figure");
    typeSetting(user, "Size", "85x60mm");
    typeSetting(user, "Title", "Mine");
    user.answerFileDialog(user.scratch("a.svg"));
    const QString svg = textOfFile(user.scratch("a.svg"));
    for (const char* part : {"width=\"85mm\"", ">Mine<", ">125 Hz<", ">150<"})
        EXPECT_TRUE(svg.contains(part)) << part;
    EXPECT_FALSE(svg.contains(">300<"));

    const QJsonObject saved = tab.viewState();
    Workspace& other = user.open(twoTones());
    EXPECT_EQ(other.figureStyle("-spectrum"), FigureStyle{.size = "85x60mm"});
    other.restoreViewState(saved);
    EXPECT_EQ(other.figureStyle("-spectrum"), (FigureStyle{.size = "85x60mm", .title = "Mine"}));
}

TEST_F(Figures, AFormatTwoProjectKeepsItsViewAndItsFigures) {
    for (const QString name : {"signal", "image", "strokes"}) {
        const QString path =
            qEnvironmentVariable("PHASOR_SOURCE") + "/tests/fixtures/format2/" + name + ".phasor";
        const QJsonObject saved =
            QJsonDocument::fromJson(textOfFile(path).toUtf8())["view"].toObject();
        ASSERT_TRUE(saved.contains("figures"));
        const QJsonObject now = user.open(path).viewState();
        for (const QString& key : saved.keys())
            EXPECT_TRUE(now[key] == saved[key]) << (name + '/' + key).toStdString();
    }
}

TEST_F(Figures, APicturesSpectrumHasThePartAndTheMaskInView) {
    // -40 sin(2 pi x / 8) has the imaginary part +20 at 8 bins to the right, and -20 to the left.
    Image image({.width = 64, .height = 64});
    for (std::size_t i = 0; i < image.bytes().size(); ++i)
        image.bytes()[i] = static_cast<std::byte>(
            std::lround(128 - 40 * std::sin(std::numbers::pi / 4 * static_cast<double>(i))));
    Workspace& tab = user.open(image);
    user.choose({"Tools", "Add Step", "Low-pass"});
    auto& part = named<QComboBox>(tab, "Spectrum view");
    part.setFocus();
    QTest::keyClick(&part, Qt::Key_End);
    user.settle();

    const std::vector<Export> exports = tab.exports();
    const Figure figure = std::ranges::find_if(exports,
                                               [](const Export& what) {
                                                   return what.suffix == "-spectrum" &&
                                                          what.content == Export::Content::Figure;
                                               })
                              ->report()(job)
                              .figure();
    const FigurePicture& picture = figure.picture.value();
    EXPECT_EQ(picture.scale.label, "Imaginary");
    constexpr std::size_t origin = 32 * 64 + 32;
    EXPECT_GT(picture.values[origin + 8], 0.9 * picture.scale.maximum.value());
    EXPECT_FLOAT_EQ(picture.values[origin - 8], -picture.values[origin + 8]);
    EXPECT_FLOAT_EQ(picture.gains.at(origin), 1);
    EXPECT_LT(picture.gains.at(0), 0.01);
    EXPECT_TRUE(FigureStyle{.marks = FigureStyle::Marks::None}
                    .applyTo(figure, job)
                    .picture.value()
                    .gains.empty());
}

TEST_F(Figures, ASignalsSpectrumHasItsFilterAndItsMarks) {
    Workspace& tab = user.open(twoTones());
    const Figure plain = reportOfPane(tab, "Spectrum as Figure").figure();
    EXPECT_TRUE(!plain.gain && plain.guides.empty());

    user.choose({"Tools", "Add Step", "Low-pass"});
    named<QToolButton>(tab, "Harmonic markers").click();
    user.settle();
    Figure marked = reportOfPane(tab, "Spectrum as Figure").figure();
    EXPECT_NEAR(marked.gain(0, 1), 1, 1e-3);
    EXPECT_LT(marked.gain(499, 500), 0.01);
    EXPECT_NEAR(marked.guides.at(1).x, 3 * 125, 0.1);
    marked.guides.clear();
    const QImage drawn = renderFigure(marked);
    const auto warmth = [&](int x) {
        return qRed(drawn.pixel(x, 130)) - qBlue(drawn.pixel(x, 130));
    };
    EXPECT_LE(warmth(90), 0);
    EXPECT_GT(warmth(850), 20);
    EXPECT_FALSE(FigureStyle{.marks = FigureStyle::Marks::None}.applyTo(marked, job).gain);
}

TEST_F(Figures, AScansSpectrumIsInThePanesUnit) {
    Image scan = stripedSquare();
    scan.pixelSize = PixelSize{25.4 / 600, 25.4 / 600, 0, "mm"};
    const Figure figure = reportOfPane(user.open(scan), "Spectrum as Figure").figure();
    EXPECT_EQ(figure.x.unit, "lpi");
    EXPECT_NEAR(figure.picture.value().xLast, 600 * 31.5 / 64, 1e-6);
    EXPECT_NEAR(std::abs(figure.peaks.at(0).x), 600 / 8.0, 1);
}

TEST_F(Figures, AZoomedSpectrogramIsMeasuredAgainForAWiderRange) {
    Workspace& tab = user.open(twoTones());
    auto& plot = named<PlotView>(tab, "Spectrogram");
    plot.setUserRange(plot.xAxis, {0.9, 1.2});
    user.settle();
    const Figure zoomed = reportOfPane(tab, "Spectrogram as Figure").figure();
    EXPECT_NEAR(zoomed.picture.value().xFirst, 0.9, 1e-3);
    const Figure wide = FigureStyle{.x = {.range = "0.2:1.8"}}.applyTo(zoomed, job);
    EXPECT_NEAR(wide.picture.value().xFirst, 0.2, 1e-3);
    EXPECT_NEAR(wide.picture.value().xLast, 1.8, 1e-3);
}

TEST_F(Figures, DrawingsLieApartAsInThePaneAndItsBarsAreItsNumbers) {
    Strokes drawings{{Stroke{.closed = true}}};
    for (int n = 0; n < 200; ++n)
        drawings.strokes[0].points.push_back(std::polar(100.0, std::numbers::pi * n / 100));
    drawings.strokes.push_back(drawings.strokes[0]);
    drawings.strokes[1].drawing = 1;
    Workspace& tab = user.open(drawings);
    const FigureCurve ink = reportOfPane(tab, "Drawing as Figure").figure().curves.front();
    EXPECT_GT(std::hypot(ink.x[202] - ink.x[0], ink.y[202] - ink.y[0]), 200);

    const Table bars = reportOfPane(tab, "Spectrum as Numbers").table();
    const std::size_t first = bars.rows / 2 + 1;
    EXPECT_EQ(bars.columns[0].value(first), 1);
    EXPECT_NEAR(bars.columns[1].value(first), 100, 0.1);
}

TEST_F(Figures, ADatedWaveformsNumbersHaveTheirDates) {
    Signal daily = twoTones();
    daily.rate = 1.0 / 86400;
    daily.start = 347155200;
    const Table table = reportOfPane(user.open(daily), "Waveform as Numbers").table();
    EXPECT_EQ(table.columns[0].text(0), "1981-01-01");
    EXPECT_EQ(table.columns[0].text(1501), "1985-02-10");
}

TEST_F(Figures, NumbersAreCopiedAsACleanTable) {
    Workspace& tab = user.open(twoTones());
    auto& plot = named<PlotView>(tab, "Waveform");
    plot.setUserRange(plot.xAxis, {0.0095, 0.0125});
    chooseInContext(user, plot, "Copy Numbers");
    const QStringList rows = QGuiApplication::clipboard()->text().trimmed().split('\n');
    ASSERT_EQ(rows.size(), 4);
    EXPECT_EQ(rows[0], "Time (s)\tSway (V)");
    EXPECT_EQ(rows[1].section('\t', 0, 0), "0.01");
    EXPECT_NEAR(rows[1].section('\t', 1).toDouble(), 1 + 0.3 * std::sin(20), 1e-6);
    chooseInContext(user, named<PlotView>(tab, "Spectrum"), "Copy Numbers");
    EXPECT_TRUE(QGuiApplication::clipboard()->text().startsWith("frequency (Hz)\tSway"));

    QLocale::setDefault(QLocale(QLocale::German));
    chooseInContext(user, plot, "Copy Numbers");
    QLocale::setDefault(QLocale::c());
    EXPECT_TRUE(QGuiApplication::clipboard()->text().contains("\n0,011\t"));
}

TEST(Panes, OneTakesTheWindowAndGivesItBack) {
    WindowDriver user;
    Workspace& tab = user.open(stripedSquare());
    const QSize before = tab.mainView().size();
    user.press(QKeySequence("Ctrl+M"));
    EXPECT_GT(tab.mainView().width(), tab.width() - 10);
    user.press(QKeySequence("Ctrl+M"));
    EXPECT_EQ(tab.mainView().size(), before);
    chooseInContext(user, tab.mainView(), "Hide");
    EXPECT_FALSE(tab.mainView().isVisible());
    user.choose({"View", "Show All Panes"});
    EXPECT_EQ(tab.mainView().size(), before);
}

TEST(Panes, EveryKindOfTabFitsASmallScreen) {
    WindowDriver user;
    for (const Data& data : {Data(twoTones()), Data(stripedSquare()), Data(wobblyRing())}) {
        Workspace& tab = user.open(data);
        user.choose({"Tools", "Add Step", "Low-pass"});
        for (const char* text : {"one", "two", "three"})
            tab.notices().post({text});
        user.settle();
        EXPECT_LE(user.window.minimumSizeHint().width(), 960);
        EXPECT_LE(user.window.minimumSizeHint().height(), 540);
    }
}

TEST(Notices, TheGravestIsShownAndTheRestWait) {
    WindowDriver user;
    NoticeBar& bar = user.window.notices();
    bar.post({"failed", Notice::Level::Failure});
    user.settle();
    const int oneRow = bar.height();
    bar.post({"later"});
    bar.post({"latest"});
    user.settle();
    EXPECT_LE(bar.height(), oneRow + 6);
    EXPECT_NO_THROW(named<QFrame>(bar, "failed"));
    user.click("2 more");
    EXPECT_NO_THROW(named<QFrame>(bar, "later"));
}

TEST(Saving, AnOpenFileIsRefusedBeforeAnyQuestion) {
    WindowDriver user;
    user.open(twoTones());
    const QString path = user.exportAs("Result", "mine.csv");
    user.open(path);
    user.choose({"File", "Export", "Result"});
    user.answerFileDialog(path, false);
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_TRUE(user.notices().join(' ').contains("mine.csv"));
}

TEST(Help, ACommandIsFoundByTyping) {
    WindowDriver user;
    const Workspace& tab = user.open(twoTones());
    user.press(QKeySequence("Ctrl+K"));
    auto& search = named<QLineEdit>(*QApplication::activeModalWidget(), "Find a Command");
    QTest::keyClicks(&search, "add highpass");
    QTest::keyClick(&search, Qt::Key_Return);
    user.settle();
    ASSERT_EQ(tab.document().rows().size(), 1U);
    EXPECT_EQ(tab.document().rows()[0].as<Band>()->type, Band::Type::HighPass);
}

TEST(Help, TheManualOpensAtTheSelectedStep) {
    WindowDriver user;
    const Workspace& tab = user.open(stripedSquare());
    tab.document().addStep(Level());
    user.press(Qt::Key_F1);
    const auto& page = named<QTextBrowser>(user.window, "Manual");
    EXPECT_EQ(page.document()->begin().text(), "Image analysis");
    EXPECT_EQ(page.textCursor().block().text(), "Level");
}

TEST(Help, TheTourEndsOnTheCentredSpectrumOfItsFirstPass) {
    WindowDriver user;
    user.open(stripedSquare());
    user.choose({"Help", "How the FFT Works"});
    const auto& passes =
        dynamic_cast<PassDiagram&>(named<QWidget>(*QApplication::activeModalWidget(),
                                                  "The textures and the butterfly diagram"))
            .passes();
    ASSERT_EQ(passes.size(), 1U + 2 * (1 + 5) + 2);
    EXPECT_EQ(passes[1].values[3], passes[0].values[24]);
    gpu::Device cpu(gpu::Engine::Cpu);
    const auto expected = gpu::fft(cpu, std::span(passes.front().values), {32, 32});
    for (std::size_t i = 0; i < expected.size(); ++i)
        EXPECT_LT(std::abs(passes.back().values[i ^ (16 * 32 + 16)] - expected[i]), 1e-3) << i;
}

} // namespace

} // namespace phasor::test
