#include "app/formats/read.h"
#include "app/report/atomic_file.h"
#include "tests/support/window_driver.h"
#include "ui/dialogs/batch_dialog.h"

#include <QJsonArray>
#include <QMessageBox>
#include <QTreeWidget>
#include <gmock/gmock.h>

namespace phasor::test {
namespace {

using testing::HasSubstr;

/// Tables of every level have the same size.
QByteArray tableAtLevel(int level) {
    QByteArray table = "t,v\n";
    for (int row = 0; row < 50; ++row)
        table += QByteArray::number(row / 10.0) + ',' + QByteArray::number(level) + '\n';
    return table;
}

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

double levelOf(const Source& source) {
    return std::get<Signal>(source.data).channels.at(0).value(0);
}

class SafeFiles : public testing::Test, protected WindowDriver {
protected:
    SafeFiles() {
        writeFileAtomically(raw, tableAtLevel(1));
        open(raw);
    }
    void saveAsProject() {
        choose({"File", "Save Project As"});
        answerFileDialog(project);
    }
    std::string told() const { return notices().join('\n').toStdString(); }
    static Project read(const QString& path) {
        Progress progress;
        return readProject(path, progress);
    }

    QString raw = scratch("raw.csv");
    QString project = scratch("a.phasor");
};

TEST_F(SafeFiles, AProjectKnowsItsSourceByContent) {
    saveAsProject();
    writeFileAtomically(raw, tableAtLevel(1));
    EXPECT_THAT(read(project).source.warnings, testing::IsEmpty());
    writeFileAtomically(raw, tableAtLevel(2));
    EXPECT_THAT(read(project).source.warnings.join(' ').toStdString(), HasSubstr("has changed"));
}

TEST_F(SafeFiles, AMovedProjectPassesOverANamesakeOfItsSource) {
    saveAsProject();
    ASSERT_TRUE(QDir().mkdir(scratch("moved")) && QFile::copy(project, scratch("moved/a.phasor")));
    writeFileAtomically(scratch("moved/raw.csv"), tableAtLevel(2));
    EXPECT_EQ(levelOf(read(scratch("moved/a.phasor")).source), 1);
}

TEST_F(SafeFiles, ASourceThatChangesUnderItsTabIsNoticed) {
    tab().document().addStep(Band{.high = {2, "Hz"}});
    writeFileAtomically(raw, tableAtLevel(2));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !notices().isEmpty(); }, 60'000));
    EXPECT_THAT(told(), HasSubstr("raw.csv has changed on disk"));

    saveAsProject();
    EXPECT_THAT(told(), HasSubstr("will open on other data"));
    EXPECT_THAT(read(project).source.warnings.join(' ').toStdString(), HasSubstr("has changed"));

    click("Open the New Version");
    EXPECT_EQ(window.tabs().count(), 2);
    EXPECT_EQ(levelOf(*tab().document().source()), 2);
    EXPECT_EQ(tab().document().recipe().steps.size(), 1U);
}

TEST_F(SafeFiles, AProjectKeepsTheDataOfASourceThatIsGone) {
    ASSERT_TRUE(QFile::remove(raw));
    saveAsProject();
    EXPECT_EQ(levelOf(read(project).source), 1);
    open(project);
    QFile exported(exportAs("Result", "again.csv"));
    ASSERT_TRUE(exported.open(QIODevice::ReadOnly));
    EXPECT_EQ(exported.readAll(), tableAtLevel(1));
}

TEST_F(SafeFiles, TheSecondWindowToSaveAProjectAsks) {
    saveAsProject();
    WindowDriver second;
    second.open(project).document().addStep(Band{.high = {3, "Hz"}});
    for (int save = 0; save < 2; ++save) {
        tab().document().addStep(Band{.high = {2, "Hz"}});
        choose({"File", "Save Project"});
    }
    ASSERT_EQ(read(project).recipe.steps.size(), 2U) << "a window's own saves raise no question";

    second.choose({"File", "Save Project"});
    second.click("Cancel");
    EXPECT_EQ(read(project).recipe.steps.size(), 2U);
    EXPECT_FALSE(second.tab().document().undoStack().isClean());
    second.choose({"File", "Save Project"});
    second.click("Replace");
    EXPECT_EQ(read(project).recipe.steps.size(), 1U);
}

TEST_F(SafeFiles, AnEndingThatIsAddedDoesNotReplaceAFileUnasked) {
    writeFileAtomically(scratch("mine.csv"), "mine");
    exportAs("Result", "mine");
    click("Cancel");
    EXPECT_EQ(contentOf(scratch("mine.csv")), "mine");
    exportAs("Result", "new");
    EXPECT_TRUE(QFile::exists(scratch("new.csv")));
}

TEST_F(SafeFiles, AFileThatIsLaidOverIsAnInputToo) {
    writeFileAtomically(scratch("other.csv"), tableAtLevel(2));
    tab().restoreViewState({{"other_files", QJsonArray{scratch("other.csv")}}});
    settle();
    exportAs("Result", "other.csv");
    EXPECT_THAT(told(), HasSubstr("never overwritten"));
    EXPECT_EQ(contentOf(scratch("other.csv")), tableAtLevel(2));
}

TEST_F(SafeFiles, ABatchSparesTheSourceOfAnOpenTab) {
    ASSERT_TRUE(QDir().mkdir(scratch("new")));
    writeFileAtomically(scratch("new/raw.csv"), tableAtLevel(2));
    choose({"File", "Apply to Files"});
    auto* dialog = tab().findChild<BatchDialog*>();
    dialog->addFiles({scratch("new/raw.csv")});
    dialog->findChild<QLineEdit*>()->setText(QFileInfo(raw).path());
    click("Start");
    EXPECT_THAT(dialog->findChild<QTreeWidget*>()->topLevelItem(0)->text(1).toStdString(),
                HasSubstr("never overwritten"));
    EXPECT_EQ(contentOf(raw), tableAtLevel(1));
}

} // namespace
} // namespace phasor::test
