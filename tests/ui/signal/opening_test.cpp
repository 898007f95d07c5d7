#include "tests/ui/signal/signal_window.h"

#include <QToolButton>

#include <fstream>
#include <sys/stat.h>

namespace phasor::test {
namespace {

QToolButton* shownCancelButton(const QWidget& window) {
    for (auto* button : window.findChildren<QToolButton*>())
        if (button->isVisible() && button->accessibleName() == "Cancel")
            return button;
    return nullptr;
}

TEST(SignalOpening, CancelEndsALongOpenWithoutATab) {
    SignalWindow ui;
    ui.settle(); // The welcome page's previews are jobs too, which Cancel would otherwise meet.
    // A named pipe keeps the reader waiting for as long as nothing is written to it.
    const QString path = ui.scratch("slow.csv");
    ASSERT_EQ(mkfifo(qPrintable(path), 0600), 0);
    const auto feed = [&] { std::ofstream(path.toStdString()) << "1\n4\n2\n8\n5\n7\n"; };

    ui.window.opener().open({path});
    EXPECT_TRUE(QTest::qWaitFor([&] { return shownCancelButton(ui.window) != nullptr; }, 60'000));
    if (QToolButton* cancel = shownCancelButton(ui.window))
        QTest::mouseClick(cancel, Qt::LeftButton);
    feed();
    ui.settle();
    EXPECT_EQ(ui.window.tabs().current(), nullptr);
    EXPECT_EQ(ui.allNotices(), "Opening slow.csv was cancelled.");
    EXPECT_EQ(shownCancelButton(ui.window), nullptr);

    ui.window.opener().open({path});
    feed();
    ui.settle();
    EXPECT_EQ(std::get<Signal>(ui.tab().document().source()->data).length(), 6);
}

} // namespace
} // namespace phasor::test
