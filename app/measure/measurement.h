#pragma once

#include "app/measure/difference.h"
#include "app/measure/fold.h"
#include "app/measure/meter.h"
#include "app/measure/peaks.h"
#include "app/measure/spectrum_measurement.h"
#include "app/measure/strokes/descriptors.h"
#include "app/measure/time_frequency.h"
#include "app/measure/transfer.h"

namespace phasor {

/// The list of measurements. Each has `info`, visitFields() and measure(). One that `compares`
/// takes in other files, and one with suits() is offered only for some signals.
using Measurement = std::variant<SpectrumMeasurement, Peaks, Meter, TimeFrequency, BandLevels,
                                 Transfer, Fold, Difference, Descriptors>;

inline const MeasurementInfo& infoOf(const Measurement& measurement) {
    return *std::visit([](const auto& held) { return &held.info; }, measurement);
}

inline FieldWalk walkOf(Measurement& measurement) {
    return std::visit([](auto& held) { return walkOf(held); }, measurement);
}

inline Report measure(const Measurement& measurement, const Subject& subject, Job& job) {
    return std::visit([&](const auto& held) { return held.measure(subject, job); }, measurement);
}

/// Whether a measurement is worth offering for the data, beside that many compared files.
inline bool suits(const Measurement& measurement, const Data& data, std::size_t others) {
    return infoOf(measurement).label != nullptr &&
           includes(infoOf(measurement).kinds, kindOf(data)) &&
           std::visit(
               [&]<class T>(const T&) {
                   if constexpr (requires { &T::suits; })
                       return T::suits(std::get<Signal>(data), others);
                   return true;
               },
               measurement);
}

} // namespace phasor
