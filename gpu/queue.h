#pragma once

#include "gpu/device.h"
#include "gpu/transform.h"

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace phasor::gpu {

/// The future of a queued job. Dropping it neither waits nor cancels.
template <typename T>
class Task : public std::future<T> {
public:
    Task() = default;
    Task(std::future<T> future, std::shared_ptr<std::atomic_bool> cancelled)
        : std::future<T>(std::move(future)), m_cancelled(std::move(cancelled)) {}

    /// A job that has not started never runs; a running one stops at its next
    /// Device::checkCancelled(), which every transform calls. get() then throws Cancelled.
    void cancel() {
        if (m_cancelled)
            *m_cancelled = true;
    }

private:
    std::shared_ptr<std::atomic_bool> m_cancelled;
};

/// A worker thread with a Device of its own. Any thread may submit; jobs run in order.
class Queue {
public:
    /// In a Qt application, build it on the GUI thread.
    explicit Queue(const DeviceOptions& options = {});
    /// Cancels every job and waits for the running one.
    ~Queue();
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    /// Runs `job(Device&)` on the worker. Its result or exception arrives through the task.
    template <typename Job>
    auto submit(Job job) -> Task<std::invoke_result_t<Job&, Device&>> {
        using Result = std::invoke_result_t<Job&, Device&>;
        auto task = std::make_shared<std::packaged_task<Result(Device&)>>(
            [held = std::move(job)](Device& device) mutable {
                Job running = std::move(held); // What it captured is then freed on the worker.
                device.checkCancelled();
                return running(device);
            });
        auto future = task->get_future();
        return {std::move(future), push([task](Device& device) { (*task)(device); })};
    }

    /// Transforms `input` into a vector of `Output`. Small, packed transforms of one kind that are
    /// waiting next to each other run as one batch.
    template <typename Output, typename Input>
    Task<std::vector<Output>> transform(const Transform& what, std::vector<Input> input) {
        struct Data {
            std::vector<Input> input;
            std::vector<Output> output;
            std::promise<std::vector<Output>> promise;
        };
        auto data = std::make_shared<Data>();
        data->input = std::move(input);
        data->output.resize((what.outputBytes() + sizeof(Output) - 1) / sizeof(Output));
        auto future = data->promise.get_future();
        const auto finish = [data](const std::exception_ptr& error) {
            if (error)
                data->promise.set_exception(error);
            else
                data->promise.set_value(std::move(data->output));
        };
        return {std::move(future), push(what, std::as_bytes(std::span(data->input)),
                                        std::as_writable_bytes(std::span(data->output)), finish)};
    }

    /// Cancels the running job and all that are waiting.
    void cancelAll();
    /// How many batches the submitted transforms have run as so far.
    std::size_t batchesRun() const;

private:
    using Flag = std::shared_ptr<std::atomic_bool>;

    Flag push(std::function<void(Device&)> job);
    Flag push(const Transform& what, std::span<const std::byte> input, std::span<std::byte> output,
              std::function<void(const std::exception_ptr&)> finish);

    class Worker;
    std::unique_ptr<Worker> m_worker;
};

} // namespace phasor::gpu
