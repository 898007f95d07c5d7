#include "app/formats/read.h"
#include "app/pipeline/recipe_file.h"
#include "app/report/atomic_file.h"
#include "tests/support/corpus.h"
#include "tests/support/window_driver.h"
#include "ui/dialogs/batch_dialog.h"
#include "ui/dialogs/file_dialogs.h"

#include <QClipboard>
#include <QDirIterator>
#include <QMimeData>
#include <QProcess>
#include <QStandardPaths>
#include <QTreeWidget>
#include <gmock/gmock.h>

namespace phasor {
namespace {

using test::WindowDriver;
using testing::HasSubstr;

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << path.toStdString();
    return file.readAll();
}

/// A second of a 5 Hz and a 400 Hz sine at 1 kHz.
QByteArray twoTones() {
    QByteArray table = "time,volts\n";
    for (int index = 0; index < 1000; ++index) {
        const double angle = 2 * std::numbers::pi * index / 1000;
        table += QByteArray::number(index / 1000.0) + ',' +
                 QByteArray::number(std::sin(5 * angle) + std::sin(400 * angle), 'g', 9) + '\n';
    }
    return table;
}

class TheWindow : public testing::Test, protected WindowDriver {
protected:
    Workspace& openTones(const QString& name = "tones.csv") {
        writeFileAtomically(scratch(name), twoTones());
        return open(scratch(name));
    }
    void addLowPass() { choose({"Tools", "Add Step", "Low-pass"}); }
    /// Between the two tones.
    void addLowPassAt50() { tab().document().addStep(Band{.high = {50, "Hz"}}); }
    std::string noticeText() const { return notices().join('\n').toStdString(); }

    static void expectSlowToneAlone(const QString& path) {
        Progress progress;
        const Channel channel =
            std::get<Signal>(readSource(path, {}, progress).data).channels.at(0);
        ASSERT_EQ(channel.samples.size(), 1000U);
        for (int index = 100; index < 900; ++index)
            ASSERT_NEAR(channel.value(index), std::sin(2 * std::numbers::pi * 5 * index / 1000),
                        1e-3);
    }
};

TEST_F(TheWindow, EachExampleOpensWithOneClick) {
    const Kind kinds[] = {Kind::Image, Kind::Signal, Kind::Strokes};
    for (int index = 0; index < 3; ++index) {
        click(examples()[index].title);
        EXPECT_EQ(tab().document().kind(), kinds[index]);
        EXPECT_EQ(notices().size(), 1) << noticeText();
        press(QKeySequence("Ctrl+W"));
        EXPECT_EQ(window.tabs().count(), 0);
    }
}

TEST_F(TheWindow, OpensByDialogFiltersUndoesAndExports) {
    writeFileAtomically(scratch("a&b.csv"), twoTones());
    press(QKeySequence("Ctrl+O"));
    answerFileDialog(scratch("a&b.csv"));
    EXPECT_EQ(window.tabs().tabText(0), "a&&b.csv");
    EXPECT_EQ(recentFiles().first(), scratch("a&b.csv"));
    addLowPassAt50();
    press(QKeySequence("Ctrl+Z"));
    EXPECT_TRUE(tab().document().recipe().steps.empty());
    press(QKeySequence("Ctrl+Shift+Z"));
    press(QKeySequence("Ctrl+E"));
    answerFileDialog(scratch("out"));
    expectSlowToneAlone(scratch("out.csv"));
}

TEST_F(TheWindow, OpensWhatIsDroppedOrPasted) {
    writeFileAtomically(scratch("tones.csv"), twoTones());
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(scratch("tones.csv"))});
    QDragEnterEvent enter({300, 300}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton,
                          Qt::ShiftModifier);
    QApplication::sendEvent(&window, &enter);
    EXPECT_EQ(enter.dropAction(), Qt::CopyAction);
    QDropEvent drop({300, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &drop);
    settle();
    EXPECT_EQ(tab().document().title(), "tones.csv");

    QApplication::clipboard()->setText("x\ty\n0\t0\n5\t1\n9\t7\n");
    press(QKeySequence("Ctrl+V"));
    EXPECT_EQ(tab().document().kind(), Kind::Strokes);

    QImage picture(40, 30, QImage::Format_RGB32);
    picture.fill(QColor(10, 200, 30));
    QApplication::clipboard()->setImage(picture);
    press(QKeySequence("Ctrl+V"));
    QApplication::clipboard()->clear();
    press(QKeySequence("Ctrl+C"));
    EXPECT_EQ(QApplication::clipboard()->image().convertToFormat(QImage::Format_RGB32), picture);
}

TEST_F(TheWindow, FailuresAreNoticesAndLoseNothing) {
    writeFileAtomically(scratch("empty.csv"), {});
    window.opener().open({scratch("empty.csv")});
    openTones();
    EXPECT_THAT(noticeText(), HasSubstr("empty.csv"));
    addLowPass();
    exportAs("Result", "tones.csv");
    EXPECT_THAT(noticeText(), HasSubstr("never overwritten"));
    EXPECT_EQ(bytesOf(scratch("tones.csv")), twoTones());

    press(QKeySequence("Ctrl+S"));
    QDir().mkdir(scratch("gone"));
    answerFileDialog(scratch("gone/work.phasor"));
    QDir(scratch("gone")).removeRecursively();
    addLowPass();
    press(QKeySequence("Ctrl+W"));
    click("Save");
    EXPECT_FALSE(QFile::exists(scratch("gone/work.phasor")));
    EXPECT_THAT(noticeText(), HasSubstr("gone/work.phasor: "));
    EXPECT_THAT(noticeText(), testing::Not(HasSubstr("never overwritten"))) << "that is past";
    EXPECT_EQ(tab().document().recipe().steps.size(), 2U);
}

TEST_F(TheWindow, AsksBeforeLosingWork) {
    openTones();
    addLowPass();
    press(QKeySequence("Ctrl+Q"));
    click("Cancel");
    EXPECT_TRUE(window.isVisible());
    press(QKeySequence("Ctrl+Q"));
    click("Save");
    answerFileDialog(scratch("work"));
    EXPECT_FALSE(window.isVisible());
    EXPECT_TRUE(QFile::exists(scratch("work.phasor")));
}

TEST_F(TheWindow, AProjectGivesTheSameOutputAfterItsSourceHasMoved) {
    QImage picture(48, 32, QImage::Format_ARGB32);
    for (int y = 0; y < 32; ++y)
        for (int x = 0; x < 48; ++x)
            picture.setPixel(x, y, qRgba(x * 5, (x * y * 37) % 256, y * 7, 40 + x + y));
    picture.save(scratch("rgba.png"));
    open(scratch("rgba.png"));
    addLowPass();
    const QImage first(exportAs("Result", "first.png"));
    press(QKeySequence("Ctrl+S"));
    answerFileDialog(scratch("work.phasor"));
    press(QKeySequence("Ctrl+W"));

    QFile::rename(scratch("rgba.png"), scratch("moved.png"));
    window.opener().open({scratch("work.phasor")});
    settle();
    click("Locate");
    answerFileDialog(scratch("moved.png"));
    EXPECT_EQ(QImage(exportAs("Result", "second.png")), first);
    EXPECT_NE(first, picture);
    EXPECT_EQ(first.convertToFormat(QImage::Format_Alpha8),
              picture.convertToFormat(QImage::Format_Alpha8));
}

TEST_F(TheWindow, RecipesMoveBetweenTabs) {
    openTones();
    addLowPassAt50();
    choose({"File", "Save Recipe"});
    answerFileDialog(scratch("recipe.json"));
    openTones("other.csv");
    choose({"File", "Load Recipe"});
    answerFileDialog(scratch("recipe.json"));
    expectSlowToneAlone(exportAs("Result", "out.csv"));
}

TEST_F(TheWindow, TheCopiedCommandGivesWhatExportGives) {
    openTones("-it's a $(file) \"b\".csv");
    addLowPass();
    for (const double strength : {1.0, 0.6}) {
        tab().document().editStep(0, "Strength", [=](Step& filter) { filter.strength = strength; });
        press(QKeySequence("Ctrl+Shift+C"));
        const QString line =
            R"(phasor() { "$PHASOR" "$@" --engine cpu; }; )" + QApplication::clipboard()->text();
        ASSERT_EQ(QProcess::execute("sh", {"-c", line}), 0) << line.toStdString();
        // The second line has to pass over the first one's result.
        const QString ending = strength == 1 ? "-filtered.csv" : "-filtered-2.csv";
        EXPECT_EQ(bytesOf(scratch("-it's a $(file) \"b\"" + ending)),
                  bytesOf(exportAs("Result", "out.csv")));
    }
}

TEST_F(TheWindow, ABatchGoesOnPastABadFile) {
    openTones();
    addLowPassAt50();
    writeFileAtomically(scratch("bad.csv"), {});
    press(QKeySequence("Ctrl+B"));
    auto* dialog = window.findChild<BatchDialog*>();
    ASSERT_NE(dialog, nullptr);
    dialog->addFiles({scratch("bad.csv"), scratch("tones.csv")});
    click("Start");
    const auto* list = dialog->findChild<QTreeWidget*>();
    EXPECT_THAT(list->topLevelItem(0)->text(1).toStdString(), HasSubstr("empty"));
    EXPECT_THAT(list->topLevelItem(1)->text(1).toStdString(), HasSubstr("Written as tones.csv; "));
    expectSlowToneAlone(scratch("filtered/tones.csv"));
}

TEST_F(TheWindow, AnExportOutlivesItsTabAndDelaysQuitting) {
    Workspace& workspace = openTones();
    addLowPassAt50();
    workspace.document().undoStack().setClean();
    window.saver().askAndExport(workspace, workspace.exports().front());
    acceptExportSettings();
    auto* dialog = workspace.findChild<QFileDialog*>();
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(scratch("out.csv"));
    static_cast<QDialog*>(dialog)->accept();
    window.tabs().requestClose(workspace);
    EXPECT_FALSE(window.close());
    settle();
    EXPECT_FALSE(window.isVisible());
    expectSlowToneAlone(scratch("out.csv"));
}

TEST(Autosave, WorkComesBackAfterACrash) {
    const QDir recovery(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                        "/recovery");
    const Strokes drawing{{{{{0, 0}, {5, 9}, {12, 3}}}}};
    Recipe recipe;
    {
        WindowDriver first;
        first.open(drawing, "Sketch");
        first.choose({"Tools", "Add Step", "High-pass"});
        recipe = first.tab().document().recipe();
        QString autosaved;
        ASSERT_TRUE(QTest::qWaitFor(
            [&] {
                QDirIterator files(recovery.path(), {"*.phasor"}, QDir::Files,
                                   QDirIterator::Subdirectories);
                autosaved = files.hasNext() ? files.next() : QString();
                return !autosaved.isEmpty();
            },
            60'000));
        // A crash leaves the file in a folder that no living program holds.
        recovery.mkdir("crashed");
        QFile::copy(autosaved, recovery.filePath("crashed/1.phasor"));
    }
    {
        WindowDriver second;
        second.click("Recover");
        EXPECT_EQ(second.tab().document().title(), "Sketch");
        EXPECT_TRUE(std::get<Strokes>(second.tab().document().source()->data) == drawing);
        EXPECT_EQ(recipeFileBytes(second.tab().document().recipe()), recipeFileBytes(recipe));
        second.press(QKeySequence("Ctrl+W"));
        second.click("Don't Save");
    }
    EXPECT_TRUE(WindowDriver().notices().isEmpty());
}

TEST_F(TheWindow, EveryWorkspaceFitsAndNamesItsControls) {
    for (const Example& example : examples()) {
        choose({"File", "Open Example", example.title});
        EXPECT_LE(window.minimumSizeHint().width(), 1280);
        EXPECT_LE(window.minimumSizeHint().height(), 690);
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool needsName = button != nullptr ? button->text().isEmpty()
                                                     : (widget->focusPolicy() & Qt::TabFocus) != 0;
            if (needsName && widget->isVisible() && widget->focusProxy() == nullptr) {
                EXPECT_FALSE(widget->accessibleName().isEmpty())
                    << widget->metaObject()->className() << " in "
                    << widget->parent()->metaObject()->className();
            }
        }
        QSet<QKeySequence> shortcuts;
        for (const QAction* action : window.findChildren<QAction*>())
            if (!action->shortcut().isEmpty() && action->shortcutContext() == Qt::WindowShortcut) {
                EXPECT_FALSE(shortcuts.contains(action->shortcut()))
                    << action->text().toStdString();
                shortcuts << action->shortcut();
            }
        press(QKeySequence("Ctrl+W"));
    }
}

/// The grey levels of a picture, or the cells of a table.
std::vector<double> numbersIn(const QString& path) {
    std::vector<double> numbers;
    const QImage picture = QImage(path).convertToFormat(QImage::Format_Grayscale8);
    for (int y = 0; y < picture.height(); ++y)
        numbers.insert(numbers.end(), picture.scanLine(y), picture.scanLine(y) + picture.width());
    if (picture.isNull())
        for (const QByteArray& cell : bytesOf(path).replace('\n', ',').split(','))
            numbers.push_back(cell.toDouble());
    return numbers;
}

class MainJob : public testing::TestWithParam<gpu::Engine> {};

TEST_P(MainJob, RealFilesGoFromOpenToExportAsOnTheCommandLine) {
    SKIP_WITHOUT_CORPUS();
    WindowDriver driver(GetParam());
    for (const QString name :
         {"images/moonlanding.png", "signals/ecg_50hz_hum.dat", "strokes/gesture_arrow_xy.csv"}) {
        const bool signal = name.startsWith("signals");
        driver.open(test::corpusFile(name), signal ? ReadOptions{.rate = 1000} : ReadOptions());
        driver.choose({"Tools", "Add Step", "Low-pass"});
        const QString extension = name.endsWith(".png") ? ".png" : ".csv";
        const QString exported = driver.exportAs("Result", "window" + extension);
        writeFileAtomically(driver.scratch("recipe.json"),
                            recipeFileBytes(driver.tab().document().recipe()));
        QStringList arguments{"filter",   test::corpusFile(name),
                              "--recipe", driver.scratch("recipe.json"),
                              "--engine", "cpu",
                              "-o",       driver.scratch("command" + extension)};
        if (signal)
            arguments << "--rate=1000";
        ASSERT_EQ(QProcess::execute(qEnvironmentVariable("PHASOR"), arguments), 0);

        const std::vector<double> expected = numbersIn(driver.scratch("command" + extension));
        EXPECT_GT(expected.size(), 100U);
        EXPECT_THAT(
            numbersIn(exported),
            testing::Pointwise(testing::DoubleNear(extension == ".png" ? 1 : 0.01), expected));
        EXPECT_FALSE(QImage(driver.exportAs("Spectrum as Figure", "spectrum.png")).isNull());
        EXPECT_TRUE(QFile::remove(driver.scratch("spectrum.png")));
    }
}

INSTANTIATE_TEST_SUITE_P(Engines, MainJob,
                         testing::Values(gpu::Engine::Compute, gpu::Engine::Fragment,
                                         gpu::Engine::Cpu),
                         [](const auto& info) { return std::string(gpu::engineName(info.param)); });

} // namespace
} // namespace phasor
