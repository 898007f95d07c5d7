#include "gpu/parallel.h"

#include <QThreadPool>

#include <algorithm>
#include <future>
#include <vector>

namespace phasor::gpu {

void parallelFor(std::size_t count, std::size_t grain,
                 const std::function<void(std::size_t begin, std::size_t end)>& body) {
    // Never destroyed, as work may go on while the program ends.
    static auto* const pool = new QThreadPool;
    const auto parts = std::min<std::size_t>(
        std::max<std::size_t>(count / std::max<std::size_t>(grain, 1), count > 0 ? 1 : 0),
        pool->maxThreadCount());
    std::vector<std::future<void>> ranges;
    for (std::size_t part = parts; part-- > 0;) {
        const auto task = std::make_shared<std::packaged_task<void()>>(
            [&, part] { body(count * part / parts, count * (part + 1) / parts); });
        ranges.push_back(task->get_future());
        // A range that finds no free thread runs here, so nested calls cannot wait for each other.
        if (part == 0 || !pool->tryStart([task] { (*task)(); }))
            (*task)();
    }
    std::ranges::for_each(ranges, &std::future<void>::wait);
    for (std::future<void>& range : ranges)
        range.get();
}

} // namespace phasor::gpu
