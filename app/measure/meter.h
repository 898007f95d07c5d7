#pragma once

#include "app/measure/spectrum_options.h"
#include "app/measure/subject.h"
#include "app/steps/mask/band.h"

namespace phasor {

/// What a meter would say of each channel.
struct Meter {
    static constexpr MeasurementInfo info{"measure", PHASOR_LABEL("Levels and Distortion"),
                                          "Give the levels and the distortion of a signal",
                                          ForSignals, true};
    static constexpr bool compares = true;

    std::optional<Band> band;
    Conditioning conditioning;

    void visitFields(FieldVisitor& visitor);
    /// Each channel's delay is that after the first.
    Report measure(const Subject& subject, Job& job) const;
};

/// The readings of the subject's first channel, and how much later each other one comes.
std::vector<Quantity> liveReadings(const Subject& subject, const Conditioning& conditioning,
                                   Job& job);

} // namespace phasor
