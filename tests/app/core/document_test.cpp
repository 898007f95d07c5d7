#include "app/data/bulk.h"
#include "app/document/document.h"
#include "app/document/job_lane.h"
#include "app/document/worker.h"

#include <QSignalSpy>
#include <QTest>
#include <gmock/gmock.h>

#include <latch>
#include <thread>

namespace phasor {
namespace {

void setCutoff(Document& document, double hertz) {
    document.editStep(0, "Drag", [=](Step& filter) {
        std::get<Band>(filter.action).high = {hertz, "Hz"};
    });
}

TEST(Bulk, IsFreedOffTheMainThread) {
    std::thread::id freedOn = std::this_thread::get_id();
    shareBulk(std::shared_ptr<void>(nullptr, [&](void*) { freedOn = std::this_thread::get_id(); }));
    waitForFrees();
    EXPECT_NE(freedOn, std::this_thread::get_id());
}

TEST(Document, ADragIsOneUndoStepAndNoChangeIsNone) {
    const Recipe first{.steps = {{Band{.high = {10, "Hz"}}}}};
    Document document({Signal{.channels = {{.samples = {1, 2, 3}}}, .rate = 100}}, first, "title");
    setCutoff(document, 10);
    EXPECT_EQ(document.undoStack().count(), 0);

    for (const double end : {20.0, 30.0}) {
        document.beginGesture();
        setCutoff(document, end - 1);
        setCutoff(document, end);
        document.endGesture();
    }
    EXPECT_EQ(document.undoStack().count(), 2);
    document.undoStack().undo();
    EXPECT_EQ(std::get<Band>(document.recipe().steps[0].action).high.value, 20);
    document.undoStack().undo();
    EXPECT_TRUE(document.recipe() == first);
    EXPECT_TRUE(document.undoStack().isClean());
}

class Jobs : public testing::Test {
protected:
    void finishAll() {
        ASSERT_TRUE(QTest::qWaitFor([&] { return !worker.isBusy(); }, 60'000));
    }
    /// Returns once the lane is running a job that ends only by being cancelled.
    static void startEndlessJob(JobLane& lane) {
        auto started = std::make_shared<std::latch>(1);
        lane.run(
            [started](Job& job) {
                started->count_down();
                for (;;) {
                    job.report(0.5);
                    std::this_thread::yield();
                }
            },
            [] { FAIL() << "a cancelled job delivered"; });
        started->wait();
    }

    Worker worker{gpu::Engine::Cpu};
};

TEST_F(Jobs, TheNewestWins) {
    JobLane lane(worker, "Test");
    startEndlessJob(lane);
    std::vector<int> delivered;
    for (int number = 1; number <= 100; ++number)
        lane.run([number](Job&) { return number; },
                 [&](int result) { delivered.push_back(result); });
    finishAll();
    ASSERT_FALSE(delivered.empty());
    EXPECT_EQ(delivered.back(), 100);
    EXPECT_TRUE(std::is_sorted(delivered.begin(), delivered.end()));
}

TEST_F(Jobs, ADestroyedLaneCancelsItsJob) {
    startEndlessJob(*std::make_unique<JobLane>(worker, "Test"));
    finishAll();
    EXPECT_FALSE(worker.activity());
}

TEST_F(Jobs, CancelInterruptsOnlyTheRunningJob) {
    JobLane lane(worker, "Endless");
    JobLane next(worker, "Next");
    const QSignalSpy interrupted(&lane, &JobLane::interrupted);
    startEndlessJob(lane);
    bool ran = false;
    next.run([](Job& job) { job.checkCancelled(); }, [&] { ran = true; });
    worker.cancelRunningJob();
    finishAll();
    EXPECT_EQ(interrupted.count(), 1);
    EXPECT_TRUE(ran);
}

TEST_F(Jobs, OwnedStateDiesOnTheWorker) {
    struct Witness {
        std::promise<std::thread::id>* thread;
        explicit Witness(std::promise<std::thread::id>* where) : thread(where) {}
        ~Witness() { thread->set_value(std::this_thread::get_id()); }
    };
    std::promise<std::thread::id> thread;
    std::future<std::thread::id> destroyedOn = thread.get_future();
    worker.own<Witness>(&thread).reset();
    EXPECT_NE(destroyedOn.get(), std::this_thread::get_id());
    JobLane lane(worker, "After");
    lane.run([](Job&) {}, [] {});
    finishAll();
}

TEST_F(Jobs, ErrandsAllRunAndGoOnPastAFailure) {
    Errands errands(worker);
    const QSignalSpy finished(&errands, &Errands::finished);
    QStringList heard;
    for (const QString& name : QStringList{"a", "bad", "c"})
        errands.run(
            name,
            [name](Job&) {
                if (name == "bad")
                    throw Error("it failed");
                return QString(name);
            },
            [&](const QString& result) { heard << result; },
            [&](const QString& message) { heard << message; });
    finishAll();
    EXPECT_EQ(heard, QStringList({"a", "it failed", "c"}));
    ASSERT_EQ(finished.count(), 1);
    EXPECT_FALSE(finished[0][0].toBool());
}

} // namespace
} // namespace phasor
