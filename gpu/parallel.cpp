#include "gpu/parallel.h"

#include <QThread>

#include <algorithm>
#include <future>
#include <vector>

namespace phasor::gpu {

void parallelFor(std::size_t count, std::size_t grain,
                 const std::function<void(std::size_t begin, std::size_t end)>& body) {
    if (count == 0)
        return;
    static const auto cores = static_cast<std::size_t>(QThread::idealThreadCount());
    const auto parts = std::clamp<std::size_t>(count / std::max<std::size_t>(grain, 1), 1, cores);
    // These futures wait in their destructors, so no range outlives `body`.
    std::vector<std::future<void>> others;
    for (std::size_t part = 1; part < parts; ++part)
        others.push_back(std::async(std::launch::async, std::cref(body), count * part / parts,
                                    count * (part + 1) / parts));
    body(0, count / parts);
    for (auto& other : others)
        other.get();
}

} // namespace phasor::gpu
