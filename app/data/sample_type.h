#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace phasor {

enum class SampleType { UInt8, Int8, UInt16, Int16, UInt32, Int32, Float32, Float64 };

/// Calls `body` with a zero of the C++ type that `type` stands for.
template <class Body>
decltype(auto) withSampleType(SampleType type, Body&& body) {
    switch (type) {
    case SampleType::UInt8:
        return body(std::uint8_t{});
    case SampleType::Int8:
        return body(std::int8_t{});
    case SampleType::UInt16:
        return body(std::uint16_t{});
    case SampleType::Int16:
        return body(std::int16_t{});
    case SampleType::UInt32:
        return body(std::uint32_t{});
    case SampleType::Int32:
        return body(std::int32_t{});
    case SampleType::Float32:
        return body(float{});
    case SampleType::Float64:
        break;
    }
    return body(double{});
}

inline std::size_t bytesPerSample(SampleType type) {
    return withSampleType(type, [](auto zero) { return sizeof(zero); });
}

inline bool isFloating(SampleType type) {
    return type == SampleType::Float32 || type == SampleType::Float64;
}

/// Whether it has more digits than a float.
inline bool outgrowsFloats(SampleType type) {
    return bytesPerSample(type) >= 4 && type != SampleType::Float32;
}

inline const char* numpyName(SampleType type) {
    constexpr const char* names[] = {"uint8",  "int8",  "uint16",  "int16",
                                     "uint32", "int32", "float32", "float64"};
    return names[static_cast<int>(type)];
}

/// What stands for white, or for opaque.
inline double fullScale(SampleType type) {
    return withSampleType(type, []<class T>(T) -> double {
        return std::is_floating_point_v<T> ? 1 : std::numeric_limits<T>::max();
    });
}

} // namespace phasor
