#pragma once

#include "app/data/image.h"

#include <cmath>
#include <functional>
#include <numbers>
#include <random>

namespace phasor::test {

/// An image whose samples are `value(x, y, channel, page)`, rounded for whole types.
inline Image imageOf(const ImageInfo& info,
                     const std::function<double(int, int, int, int)>& value) {
    Image image(info);
    withSampleType(info.type, [&]<class T>(T) {
        T* out = image.samples<T>().data();
        for (int page = 0; page < info.pages; ++page)
            for (int y = 0; y < info.height; ++y)
                for (int x = 0; x < info.width; ++x)
                    for (int channel = 0; channel < info.channels; ++channel) {
                        const double exact = value(x, y, channel, page);
                        *out++ = static_cast<T>(std::is_integral_v<T> ? std::round(exact) : exact);
                    }
    });
    return image;
}

inline Image greyImage(int width, int height, const std::function<double(int, int)>& value,
                       SampleType type = SampleType::Float32) {
    return imageOf({.width = width, .height = height, .type = type},
                   [&](int x, int y, int, int) { return value(x, y); });
}

/// Seeded, from 0 to `most`.
inline Image noiseImage(const ImageInfo& info, double most = 255) {
    std::mt19937 random(1);
    return imageOf(info, [&](int, int, int, int) {
        return std::uniform_real_distribution(0.0, most)(random);
    });
}

inline double cosine(double turns) {
    return std::cos(2 * std::numbers::pi * turns);
}

/// Over every sample. NaN if any difference is.
inline double largestDifference(const Image& first, const Image& second) {
    double largest = 0;
    for (int page = 0; page < first.pages; ++page)
        for (int y = 0; y < first.height; ++y)
            for (int x = 0; x < first.width; ++x)
                for (int channel = 0; channel < first.channels; ++channel) {
                    const double difference = std::abs(first.value(x, y, channel, page) -
                                                       second.value(x, y, channel, page));
                    if (std::isnan(difference))
                        return difference;
                    largest = std::max(largest, difference);
                }
    return largest;
}

} // namespace phasor::test
