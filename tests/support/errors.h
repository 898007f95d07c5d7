#pragma once

#include <functional>
#include <string>

namespace phasor::test {

/// The message of what `body` throws; empty if it throws nothing.
inline std::string failureOf(const std::function<void()>& body) {
    try {
        body();
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

} // namespace phasor::test
