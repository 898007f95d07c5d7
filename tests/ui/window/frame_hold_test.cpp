#include "ui/views/frame_hold.h"

#include <QTest>
#include <gtest/gtest.h>

namespace phasor {
namespace {

class CountsFrames : public QWidget {
public:
    int frames = 0;

protected:
    void paintEvent(QPaintEvent* /*event*/) override { ++frames; }
};

class HeldWindow : public testing::Test {
protected:
    void SetUp() override {
        window.show();
        ASSERT_TRUE(QTest::qWaitForWindowExposed(&window));
        deliverRequests();
        window.frames = 0;
    }
    /// Runs no timer, so the hold cannot run out.
    static void deliverRequests() {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    }
    void holdAndUpdate() {
        hold.begin(window);
        window.update();
        deliverRequests();
    }

    CountsFrames window;
    FrameHold hold;
};

TEST_F(HeldWindow, IsPaintedOnceWhenTheHoldEnds) {
    holdAndUpdate();
    holdAndUpdate();
    EXPECT_EQ(window.frames, 0);
    hold.end();
    deliverRequests();
    EXPECT_EQ(window.frames, 1);
}

TEST_F(HeldWindow, IsPaintedThoughNoResultComes) {
    holdAndUpdate();
    EXPECT_TRUE(QTest::qWaitFor([this] { return window.frames > 0; }));
}

TEST_F(HeldWindow, IsNotStarvedByTheNextMove) {
    holdAndUpdate();
    hold.end();
    holdAndUpdate();
    EXPECT_EQ(window.frames, 1);
}

} // namespace
} // namespace phasor
