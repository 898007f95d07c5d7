#pragma once

#include "app/data/limits.h"
#include "app/formats/bytes.h"
#include "app/formats/input.h"

namespace phasor {

/// Reads a binary file from front to back, and throws where it ends early.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::endian byteOrder = std::endian::little)
        : order(byteOrder), m_rest(bytes) {}

    std::string_view take(std::uint64_t count, std::uint64_t size = 1) {
        checkFileHolds(static_cast<double>(count) * static_cast<double>(size), m_rest.size());
        return std::exchange(m_rest, m_rest.substr(count * size)).substr(0, count * size);
    }
    template <class T>
    T next() {
        return loadAs<T>(take(sizeof(T)).data(), order);
    }
    /// Up to a zero, which is passed.
    std::string_view text() {
        const std::string_view ended = take(std::min(m_rest.find('\0'), m_rest.size()) + 1);
        return ended.substr(0, ended.size() - 1);
    }
    bool atEnd() const { return m_rest.empty(); }

    std::endian order;

private:
    std::string_view m_rest;
};

} // namespace phasor
