#pragma once

#include "app/measure/meter.h"
#include "app/measure/peaks.h"
#include "app/measure/spectrum_measurement.h"
#include "app/measure/strokes/descriptors.h"
#include "app/measure/time_frequency.h"

namespace phasor {

/// The list of measurements. Each has `info`, visitFields() and measure().
using Measurement = std::variant<SpectrumMeasurement, Peaks, Meter, TimeFrequency, Descriptors>;

inline const MeasurementInfo& infoOf(const Measurement& measurement) {
    return *std::visit([](const auto& held) { return &held.info; }, measurement);
}

inline FieldWalk walkOf(Measurement& measurement) {
    return std::visit([](auto& held) { return walkOf(held); }, measurement);
}

inline Report measure(const Measurement& measurement, const Subject& subject, Job& job) {
    return std::visit([&](const auto& held) { return held.measure(subject, job); }, measurement);
}

} // namespace phasor
