#include "tests/app/io/support.h"
#include "ui/dialogs/import_dialog.h"

#include <QSignalSpy>
#include <QTest>
#include <QtWidgets>

namespace phasor::test {
namespace {

using testing::HasSubstr;

class ImportPanel : public testing::Test {
protected:
    void open(const QByteArray& content) {
        m_path = writtenTo(m_folder.filePath("data.txt"), content);
        m_dialog = std::make_unique<ImportDialog>(m_path, ReadOptions());
        afterPreview([&] { m_dialog->show(); });
    }

    void afterPreview(const std::function<void()>& action) {
        QSignalSpy shown(m_dialog.get(), &ImportDialog::previewShown);
        action();
        ASSERT_TRUE(shown.wait(20'000));
    }

    template <class Widget>
    Widget* control(const QString& name) const {
        for (Widget* widget : m_dialog->findChildren<Widget*>())
            if (widget->accessibleName() == name && widget->isVisible())
                return widget;
        throw std::runtime_error("not shown: " + name.toStdString());
    }

    /// Picks an entry of a list by typing its first letter.
    void choose(const QString& list, char letter) {
        afterPreview([&] { QTest::keyClick(control<QComboBox>(list), letter); });
    }

    std::string shownText() const {
        QStringList texts;
        for (const QLabel* label : m_dialog->findChildren<QLabel*>())
            texts << (label->isVisible() ? label->text() : "");
        return texts.join('\n').toStdString();
    }

    Source accepted() {
        QTest::keyClick(m_dialog.get(), Qt::Key_Return);
        EXPECT_EQ(m_dialog->result(), QDialog::Accepted);
        return readPath(m_path, m_dialog->options());
    }

    QTemporaryDir m_folder;
    QString m_path;
    std::unique_ptr<ImportDialog> m_dialog;
};

TEST_F(ImportPanel, FollowsTheAxisChannelsAndRate) {
    open("Time (ms);a;<b>\n0;1,5;7\n2;0,5;9\n4;2,5;8\n");
    EXPECT_EQ(control<QComboBox>("Separator")->currentText(), "Automatic: Semicolon");
    EXPECT_EQ(control<QTableWidget>("The first rows")->item(1, 1)->text(), "0,5");
    EXPECT_THAT(shownText(), HasSubstr("2 channels at 500 Hz"));

    choose("Axis", 'n');
    EXPECT_THAT(shownText(), HasSubstr("3 channels, rate unknown"));
    auto* channels = control<QListWidget>("Channels");
    channels->setCurrentRow(0);
    afterPreview([&] { QTest::keyClick(channels, Qt::Key_Space); });
    afterPreview([&] { QTest::keyClicks(control<QLineEdit>("Sample rate"), "2kHz"); });
    EXPECT_THAT(shownText(), HasSubstr("2 channels at 2 kHz"));

    const Signal signal = std::get<Signal>(accepted().data);
    EXPECT_EQ(signal.rate, 2000);
    EXPECT_EQ(signal.channels.at(1).name, "<b>");
}

TEST_F(ImportPanel, RecoversFromAWrongSeparatorAndChangesTheKind) {
    open("u;v;w\n5;1;7\n2;0;9\n4;2;8\n");
    choose("Separator", 't');
    EXPECT_THAT(shownText(), HasSubstr("no rows of numbers"));
    QTest::keyClick(m_dialog.get(), Qt::Key_Return);
    EXPECT_TRUE(m_dialog->isVisible());

    afterPreview([&] { QTest::keyClick(control<QComboBox>("Separator"), Qt::Key_Up); });
    afterPreview([&] { QTest::keyClick(control<QComboBox>("Read as"), Qt::Key_End); });
    choose("Y column", 'w');
    EXPECT_EQ(std::get<Strokes>(accepted().data).strokes.at(0).points,
              (std::vector<Point>{{5, 7}, {2, 9}, {4, 8}}));
}

} // namespace
} // namespace phasor::test
