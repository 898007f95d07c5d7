#pragma once

#include "app/measure/subject.h"

namespace phasor {

/// The spectrogram of one channel, in dB of a tone's amplitude: Hann frames, each less its mean.
struct TimeFrequency {
    static constexpr MeasurementInfo info{"spectrogram", PHASOR_LABEL("Spectrogram"),
                                          "Export a signal's spectrogram as numbers or as a figure",
                                          ForSignals, false};

    std::size_t segment = 0; ///< 0 gives about as many frames as frequencies
    double overlap = 0.5;
    bool logarithmic = false;

    void visitFields(FieldVisitor& visitor);
    Report measure(const Subject& subject, Job& job) const;
};

} // namespace phasor
