#pragma once

#include <functional>
#include <memory>

namespace phasor {

/// Runs `free` at once, unless this is the main thread: then it runs in the background.
void freeOffMainThread(const std::function<void()>& free);

/// Returns when the memory that was given to freeOffMainThread() is free.
void waitForFrees();

/// Shares data that may be huge. Freeing a gigabyte takes long enough to stall the window, so that
/// is never left to the main thread.
template <class T>
std::shared_ptr<const T> shareBulk(T value) {
    return {new T(std::move(value)),
            [](const T* data) { freeOffMainThread([data] { delete data; }); }};
}

} // namespace phasor
