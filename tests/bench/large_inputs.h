#pragma once

#include "app/formats/write.h"

#include <QPointF>
#include <sndfile.h>

#include <numbers>
#include <random>

namespace phasor::bench {

inline constexpr int recordingRate = 48000;

inline QPointF notchPlace(int index) {
    return {0.04 + 0.043 * (index % 10), 0.08 * std::floor(index / 10.0) - 0.17};
}

/// Broad shading and noise, with a pattern under the first notch.
inline Image patternedScan() {
    Image image({.width = 6000, .height = 4000, .channels = 3, .type = SampleType::UInt16});
    std::vector<std::complex<float>> across(image.width);
    for (int x = 0; x < image.width; ++x)
        across[x] = std::polar(6000.0, 2 * std::numbers::pi * notchPlace(0).x() * x);
    std::minstd_rand random(1);
    std::uint16_t* out = image.samples<std::uint16_t>().data();
    for (int y = 0; y < image.height; ++y) {
        const std::complex<float> down(
            std::polar(1.0, 2 * std::numbers::pi * notchPlace(0).y() * y));
        for (int x = 0; x < image.width; ++x)
            for (const int shade : {6 * x, 9 * y, (x / 500 + y / 500) % 2 * 30000})
                *out++ = static_cast<std::uint16_t>(10000 + shade + random() % 2048 +
                                                    static_cast<int>((across[x] * down).real()));
    }
    return image;
}

inline QString saved(const Data& data, const QString& path) {
    Progress progress;
    writeData(data, path, progress);
    return path;
}

/// A gliding tone, hum and noise.
inline void writeRecording(const QString& path, int seconds) {
    constexpr int rate = recordingRate;
    SF_INFO info{.samplerate = rate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE* file = sf_open(qPrintable(path), SFM_WRITE, &info);
    std::minstd_rand random(1);
    std::vector<float> frames(std::size_t{2} * rate);
    for (int second = 0; second < seconds; ++second) {
        const double pitch = std::round(3000 + 2500 * std::sin(second / 200.0));
        const std::complex<double> turns[] = {std::polar(1.0, 2 * std::numbers::pi * pitch / rate),
                                              std::polar(1.0, 2 * std::numbers::pi * 50 / rate)};
        std::complex<double> tones[] = {0.3, 0.1};
        for (std::size_t i = 0; i < frames.size(); ++i) {
            tones[i % 2] *= turns[i % 2];
            frames[i] = static_cast<float>(tones[0].imag() + tones[1].imag() +
                                           static_cast<double>(random() % 1024) / 8192 - 0.0625);
        }
        sf_writef_float(file, frames.data(), rate);
    }
    sf_close(file);
}

} // namespace phasor::bench
