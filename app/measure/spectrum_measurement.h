#pragma once

#include "app/measure/image/spectrum_figure.h"
#include "app/measure/signal/spectrum_report.h"
#include "app/measure/strokes/fourier_series.h"

namespace phasor {

struct SpectrumMeasurement {
    static constexpr MeasurementInfo info{
        "spectrum", nullptr, "Export the spectrum as numbers or as a picture", ForAll, false};

    SpectrumOptions options{.automaticWindow = true};

    void visitFields(FieldVisitor& visitor) {
        visitor.visit(
            {.key = "scale",
             .tip = PHASOR_LABEL("What a signal's levels are given as; db is of the peak"),
             .option = "scale",
             .kinds = ForSignals},
            options.scale, spectrumScales);
        visitor.visit({.key = "part",
                       .tip = PHASOR_LABEL("What is taken of each frequency"),
                       .option = "part",
                       .kinds = ForSignals | ForImages},
                      options.part, spectrumParts);
        options.visitFields(visitor);
    }
    Report measure(const Subject& subject, Job& job) const {
        if (const auto* strokes = std::get_if<Strokes>(subject.data.get()))
            return seriesReport(*strokes, job);
        return (kindOf(*subject.data) == Kind::Image ? imageSpectrumReport
                                                     : spectrumReport)(subject, options, job);
    }
};

} // namespace phasor
