#pragma once

#include "app/analysis/window.h"

namespace phasor {

enum class Detrend { None, Mean, Linear };
enum class SpectrumScale { Amplitude, Decibel, DecibelRms, Rms, Power, Density };
enum class SpectrumPart { Magnitude, Phase, Complex };

// The names on the command line and in exported settings, in the enumerators' order.
inline constexpr const char* detrendNames[] = {"none", "mean", "linear"};
inline constexpr const char* spectrumScaleNames[] = {"amplitude", "db",    "dbrms",
                                                     "rms",       "power", "density"};
inline constexpr const char* spectrumPartNames[] = {"magnitude", "phase", "complex"};

inline bool isDecibels(SpectrumScale scale) {
    return scale == SpectrumScale::Decibel || scale == SpectrumScale::DecibelRms;
}

/// How a spectrum is measured. It never affects filtering.
struct SpectrumOptions {
    Window window;
    /// Signals: no taper in place of `window` where that would cut away, or swell, a transient.
    bool automaticWindow = false;
    Detrend detrend = Detrend::Mean;

    SpectrumScale scale = SpectrumScale::Amplitude; ///< signals
    std::size_t segment = 0;                        ///< signals: Welch's length; 0 is the record
    double overlap = 0.5;                           ///< signals
    int padding = 1;                                ///< signals: the zero-padding factor

    SpectrumPart part = SpectrumPart::Magnitude; ///< images
    int page = 0;                                ///< images

    bool operator==(const SpectrumOptions&) const = default;
};

} // namespace phasor
