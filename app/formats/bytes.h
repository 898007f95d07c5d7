#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace phasor {

/// A value from unaligned memory in the given byte order.
template <class T>
T loadAs(const void* from, std::endian order = std::endian::little) {
    std::array<char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), from, sizeof(T));
    if (order != std::endian::native)
        std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
}

template <class T>
void storeAs(T value, void* to, std::endian order = std::endian::little) {
    auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (order != std::endian::native)
        std::ranges::reverse(bytes);
    std::memcpy(to, bytes.data(), sizeof(T));
}

} // namespace phasor
