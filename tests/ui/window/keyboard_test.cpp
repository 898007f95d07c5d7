#include "tests/support/window_driver.h"
#include "ui/views/pane.h"

#include <QScrollArea>
#include <gmock/gmock.h>

namespace phasor::test {
namespace {

class Keyboard : public WindowDriver, public testing::TestWithParam<int> {
protected:
    void SetUp() override {
        choose({"File", "Open Example", examples()[GetParam()].title});
        // Its fields are made after everything else in the window.
        choose({"Tools", "Add Step", "Band-pass"});
    }

    /// Presses Tab until the focus has been all the way round.
    QList<QWidget*> tour(const std::function<void(QWidget&)>& atEach = {}) {
        QList<QWidget*> stops;
        for (press(Qt::Key_Tab); !stops.contains(window.focusWidget()); press(Qt::Key_Tab)) {
            stops << window.focusWidget();
            if (atEach)
                atEach(*stops.last());
        }
        return stops;
    }
};

INSTANTIATE_TEST_SUITE_P(Workspaces, Keyboard, testing::Range(0, 3));

TEST_P(Keyboard, TabReachesEveryControlAndGoesDownTheSidePanel) {
    QList<QWidget*> stops = tour();
    for (QWidget* widget : window.findChildren<QWidget*>())
        if (widget->isVisible() && widget->isEnabled() && widget->focusProxy() == nullptr &&
            (widget->focusPolicy() & Qt::TabFocus) != 0) {
            EXPECT_TRUE(stops.contains(widget)) << widget->accessibleName().toStdString();
        }

    const QWidget* panel = tab().findChild<QScrollArea*>()->widget();
    const auto inPanel = [panel](const QWidget* stop) { return panel->isAncestorOf(stop); };
    std::rotate(stops.begin(), std::find_if_not(stops.begin(), stops.end(), inPanel), stops.end());
    int reached = 0;
    for (const QWidget* stop : stops)
        if (inPanel(stop)) {
            const int top = stop->mapTo(panel, QPoint()).y();
            EXPECT_GT(top + stop->height(), reached) << stop->accessibleName().toStdString();
            reached = top;
        }
    EXPECT_GT(reached, 200);
}

TEST_P(Keyboard, AViewShowsThatItHasTheFocus) {
    int views = 0;
    tour([&](QWidget& stop) {
        if (stop.findChild<FocusRing*>({}, Qt::FindDirectChildrenOnly) == nullptr)
            return;
        ++views;
        EXPECT_EQ(stop.grab().toImage().pixelColor(stop.width() - 1, 20), theme().accent);
    });
    EXPECT_GE(views, 2);
}

} // namespace
} // namespace phasor::test
