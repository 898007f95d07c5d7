#pragma once

#include "app/measure/spectrum_options.h"
#include "app/measure/subject.h"

namespace phasor {

/// RMS levels in the base-ten bands of IEC 61260, whose edges are ideal here.
struct BandLevels {
    static constexpr MeasurementInfo info{"bands",
                                          PHASOR_LABEL("Octave Bands"),
                                          "Give a signal's RMS in octave or third-octave bands",
                                          ForSignals,
                                          false,
                                          "bands"};
    static constexpr bool compares = true;
    static constexpr Choice widths[] = {{"1", PHASOR_LABEL("Octaves")},
                                        {"3", PHASOR_LABEL("Third octaves")}};

    bool thirds = true;
    Conditioning conditioning;
    bool decibels = false; ///< of the table; the figure always is

    static bool suits(const Signal& signal, std::size_t /*others*/) {
        return !signal.isComplex() && signal.axisUnit == "s" && signal.rate.value_or(0) >= 10;
    }
    void visitFields(FieldVisitor& visitor) {
        thirds = visitor.visited({.key = "bands",
                                  .label = PHASOR_LABEL("Bands"),
                                  .tip = PHASOR_LABEL("How many there are to the octave"),
                                  .option = "bands"},
                                 thirds ? 1 : 0, widths) == 1;
        visitor.visit({"conditioning"}, conditioning);
    }
    Report measure(const Subject& subject, Job& job) const;
};

} // namespace phasor
