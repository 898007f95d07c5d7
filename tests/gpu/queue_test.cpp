#include "gpu/fft.h"
#include "gpu/queue.h"
#include "tests/gpu/support.h"

#include <thread>

namespace phasor::gpu::test {
namespace {

class Queues : public EngineTest {
protected:
    /// Keeps the worker busy until `release` is set, so that later jobs wait.
    Task<void> hold() {
        return queue.submit([opened = release.get_future().share()](Device&) { opened.wait(); });
    }

    Task<std::vector<Complex>> submit(const Values& values) {
        return queue.transform<Complex>({.shape = {values.size()}},
                                        std::vector<Complex>(values.begin(), values.end()));
    }

    static double errorFor(Task<std::vector<Complex>>& task, const Values& values) {
        const std::vector<Complex> found = task.get();
        return relativeError({found.begin(), found.end()}, referenceDft(values, {values.size()}));
    }

    Queue queue{{.engine = GetParam()}};
    std::promise<void> release;
};
PHASOR_ON_EVERY_ENGINE(Queues);

TEST_P(Queues, SmallTransformsFromSeveralThreadsRunAsOneBatch) {
    hold();
    std::vector<Task<std::vector<Complex>>> tasks(4);
    std::vector<std::jthread> threads;
    for (unsigned i = 0; i < tasks.size(); ++i)
        threads.emplace_back([&, i] { tasks[i] = submit(noise(64, i)); });
    threads.clear();
    EXPECT_EQ(tasks[0].wait_for(std::chrono::seconds(0)), std::future_status::timeout);
    tasks[3].cancel();
    release.set_value();
    for (unsigned i = 0; i < 3; ++i)
        EXPECT_LE(errorFor(tasks[i], noise(64, i)), 5e-7);
    EXPECT_THROW(tasks[3].get(), Cancelled);
    EXPECT_EQ(queue.batchesRun(), 1);
}

TEST_P(Queues, ACancelledJobNeverStartsAndARunningOneStops) {
    std::promise<void> started;
    auto running = queue.submit([&](Device& device) {
        for (started.set_value();;)
            fft(device, std::vector<Complex>(64));
    });
    auto waiting = queue.submit([](Device&) { ADD_FAILURE() << "it ran"; });
    auto later = submit(noise(64, 1));
    started.get_future().wait();
    waiting.cancel();
    running.cancel();
    EXPECT_THROW(running.get(), Cancelled);
    EXPECT_THROW(waiting.get(), Cancelled);
    EXPECT_LE(errorFor(later, noise(64, 1)), 5e-7);
}

TEST_P(Queues, AnErrorReachesItsOwnTaskOnly) {
    auto bad = queue.transform<Complex>({.shape = {64}}, std::vector<Complex>(63));
    auto good = submit(noise(64, 1));
    EXPECT_THROW(bad.get(), InvalidArgument);
    EXPECT_LE(errorFor(good, noise(64, 1)), 5e-7);
}

} // namespace
} // namespace phasor::gpu::test
