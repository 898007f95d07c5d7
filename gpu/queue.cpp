#include "gpu/queue.h"

#include "gpu/fft.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace phasor::gpu {
namespace {

/// A callable, or else a transform.
struct Entry {
    std::function<void(Device&)> job;
    Transform transform;
    std::span<const std::byte> input;
    std::span<std::byte> output;
    std::function<void(const std::exception_ptr&)> finish;
    std::shared_ptr<std::atomic_bool> cancelled = std::make_shared<std::atomic_bool>(false);
};

constexpr std::size_t smallBytes = 256 << 10;
constexpr std::size_t batchBytes = 32 << 20;

bool canJoinBatch(const Entry& entry) {
    const Transform& what = entry.transform;
    return !entry.job && !what.inPlace && what.input == Layout() && what.output == Layout() &&
           entry.input.size() <= smallBytes && entry.input.size() == what.inputBytes();
}

void runAlone(Device& device, const Entry& entry) {
    if (!entry.transform.inPlace) {
        transformBytes(device, entry.transform, entry.input, entry.output);
        return;
    }
    if (entry.input.size() != entry.transform.inputBytes())
        throw InvalidArgument("the input's length is not what the transform holds");
    std::copy(entry.input.begin(), entry.input.end(), entry.output.begin());
    transformBytes(device, entry.transform, entry.output, entry.output);
}

void runTogether(Device& device, const std::vector<Entry>& entries) {
    Transform joined = entries.front().transform;
    const std::size_t outputBytes = joined.outputBytes();
    joined.batch *= entries.size();
    std::vector<std::byte> input;
    for (const Entry& entry : entries)
        input.insert(input.end(), entry.input.begin(), entry.input.end());
    std::vector<std::byte> output(joined.outputBytes());
    transformBytes(device, joined, input, output);
    for (std::size_t i = 0; i < entries.size(); ++i)
        std::copy_n(&output[i * outputBytes], outputBytes, entries[i].output.begin());
}

} // namespace

class Queue::Worker {
public:
    explicit Worker(const DeviceOptions& options)
        : m_thread([this, device = std::make_unique<Device>(options)]() mutable {
              serve(*device);
              device.reset(); // The context must end on the thread that used it.
          }) {}

    ~Worker() {
        {
            const std::lock_guard lock(m_mutex);
            m_closing = true;
        }
        cancelAll();
        m_wake.notify_one();
        m_thread.join();
    }

    Flag push(Entry entry) {
        Flag flag = entry.cancelled;
        const std::lock_guard lock(m_mutex);
        *flag = m_closing;
        m_waiting.push_back(std::move(entry));
        m_wake.notify_one();
        return flag;
    }

    void cancelAll() {
        const std::lock_guard lock(m_mutex);
        for (const Entry& entry : m_waiting)
            *entry.cancelled = true;
        for (const Flag& flag : m_running)
            *flag = true;
    }

    std::size_t batchesRun() const { return m_batches; }

private:
    /// Waits for work; empty once the queue is closed and drained.
    std::vector<Entry> take() {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, [this] { return m_closing || !m_waiting.empty(); });
        std::vector<Entry> taken;
        m_running.clear();
        while (!m_waiting.empty() && (taken.empty() || joins(taken, m_waiting.front()))) {
            m_running.push_back(m_waiting.front().cancelled);
            taken.push_back(std::move(m_waiting.front()));
            m_waiting.pop_front();
        }
        return taken;
    }

    static bool joins(const std::vector<Entry>& taken, const Entry& next) {
        return canJoinBatch(taken.front()) && canJoinBatch(next) &&
               next.transform == taken.front().transform &&
               taken.size() * next.input.size() < batchBytes;
    }

    void serve(Device& device) {
        for (auto entries = take(); !entries.empty(); entries = take()) {
            device.setCancelCheck([flags = m_running] {
                return std::all_of(flags.begin(), flags.end(), [](auto& f) { return f->load(); });
            });
            if (entries.front().job)
                entries.front().job(device);
            else
                runTransforms(device, entries);
            entries.clear();
        }
    }

    void runTransforms(Device& device, const std::vector<Entry>& entries) {
        std::exception_ptr error;
        try {
            device.checkCancelled();
            ++m_batches;
            if (entries.size() == 1)
                runAlone(device, entries.front());
            else
                runTogether(device, entries);
        } catch (...) {
            error = std::current_exception();
        }
        for (const Entry& entry : entries)
            entry.finish(*entry.cancelled ? std::make_exception_ptr(Cancelled()) : error);
    }

    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::deque<Entry> m_waiting;
    std::vector<Flag> m_running; ///< Written by the worker only.
    bool m_closing = false;
    std::atomic_size_t m_batches = 0;
    std::thread m_thread;
};

Queue::Queue(const DeviceOptions& options) : m_worker(std::make_unique<Worker>(options)) {}

Queue::~Queue() = default;

void Queue::cancelAll() {
    m_worker->cancelAll();
}

std::size_t Queue::batchesRun() const {
    return m_worker->batchesRun();
}

Queue::Flag Queue::push(std::function<void(Device&)> job) {
    return m_worker->push({.job = std::move(job)});
}

Queue::Flag Queue::push(const Transform& what, std::span<const std::byte> input,
                        std::span<std::byte> output,
                        std::function<void(const std::exception_ptr&)> finish) {
    return m_worker->push(
        {.transform = what, .input = input, .output = output, .finish = std::move(finish)});
}

} // namespace phasor::gpu
