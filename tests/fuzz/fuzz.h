#pragma once

#include "app/formats/input.h"
#include "app/formats/read_options.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace phasor::fuzz {

/// Whatever a reader returns must be fit to analyse.
inline void checkSound(const Data& data) {
    const auto require = [](bool holds) { holds ? void() : std::abort(); };
    if (const auto* signal = std::get_if<Signal>(&data)) {
        require(std::isfinite(signal->start) && std::isfinite(signal->rate.value_or(1)) &&
                signal->rate.value_or(1) > 0);
        for (const Channel& channel : signal->channels) {
            require(channel.samples.size() == signal->length());
            for (const float sample : channel.samples)
                require(std::isfinite(sample));
        }
    } else if (const auto* drawing = std::get_if<Strokes>(&data)) {
        for (const Stroke& stroke : drawing->strokes) {
            require(!stroke.points.empty());
            require(stroke.time.empty() || stroke.time.size() == stroke.points.size());
            require(stroke.pressure.empty() || stroke.pressure.size() == stroke.points.size());
        }
    }
}

/// Runs `read(input, options, progress)`. An Error is a fine outcome; nothing else may escape.
/// The input's length picks the options, so that any real file can serve as a seed.
template <class Read>
int tryReading(const std::uint8_t* bytes, std::size_t size, const Read& read) {
    ReadOptions options;
    switch (size % 32) {
    case 0:
    case 1:
    case 2:
        options.kind = static_cast<Kind>(size % 32);
        break;
    case 3:
        options.axisColumn = "2";
        break;
    case 4:
        options.channels = {"2", "1"};
        break;
    default:
        break;
    }
    try {
        Progress progress;
        const Input input(
            QByteArray(reinterpret_cast<const char*>(bytes), static_cast<qsizetype>(size)));
        checkSound(finishReading(read(input, options, progress), options, progress));
    } catch (const Error&) {
        // Refused with a message.
    }
    return 0;
}

} // namespace phasor::fuzz
