#pragma once

#include "app/measure/subject.h"

namespace phasor {

/// By how many dB each compared file, or else each other channel, lies above the first channel.
struct Difference {
    static constexpr MeasurementInfo info{"difference", PHASOR_LABEL("Difference of Spectra"),
                                          "Give the difference between spectra, in dB", ForSignals,
                                          false};
    static constexpr bool compares = true;

    std::size_t segment = 0;

    static bool suits(const Signal& signal, std::size_t others) {
        return others > 0 || signal.channels.size() > 1;
    }
    void visitFields(FieldVisitor& visitor) {
        visitor.visit(
            {.key = "segment",
             .label = PHASOR_LABEL("Segment"),
             .tip = PHASOR_LABEL(
                 "The samples in each averaged segment; 0 suits them to the shortest record"),
             .min = 0,
             .suffix = "samples",
             .option = "segment"},
            segment);
    }
    Report measure(const Subject& subject, Job& job) const;
};

} // namespace phasor
