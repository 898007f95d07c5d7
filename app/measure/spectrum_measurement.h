#pragma once

#include "app/measure/band_levels.h"
#include "app/measure/image/density.h"
#include "app/measure/image/spectrum_figure.h"
#include "app/measure/signal/spectrum_report.h"
#include "app/measure/strokes/fourier_series.h"

namespace phasor {

struct SpectrumMeasurement {
    static constexpr MeasurementInfo info{
        "spectrum", nullptr, "Export the spectrum as numbers or as a picture", ForAll, false};
    static constexpr bool compares = true;

    SpectrumOptions options{.automaticWindow = true};
    int bands = 0; ///< 1 for octaves, 2 for thirds

    void visitFields(FieldVisitor& visitor) {
        visitor.visit(
            {.key = "scale",
             .tip = PHASOR_LABEL("What levels are given as; db is of the peak. An image has "
                                 "amplitude or density"),
             .option = "scale",
             .kinds = ForSignals | ForImages},
            options.scale, spectrumScales);
        visitor.visit({.key = "profile",
                       .tip = PHASOR_LABEL("How an image's density is gathered into a curve"),
                       .option = "profile",
                       .kinds = ForImages},
                      options.profile, spectrumProfiles);
        visitor.visit({.key = "part",
                       .tip = PHASOR_LABEL("What is taken of each frequency"),
                       .option = "part",
                       .kinds = ForSignals | ForImages},
                      options.part, spectrumParts);
        static constexpr Choice widths[] = {{"none"}, BandLevels::widths[0], BandLevels::widths[1]};
        visitor.visit({.key = "bands",
                       .tip = PHASOR_LABEL("Give RMS levels in this many bands to the octave"),
                       .option = "bands",
                       .kinds = ForSignals},
                      bands, widths);
        options.visitFields(visitor);
    }
    Report measure(const Subject& subject, Job& job) const {
        if (const auto* strokes = std::get_if<Strokes>(subject.data.get()))
            return seriesReport(*strokes, job);
        if (bands > 0)
            return BandLevels{bands == 2, options.conditioning, isDecibels(options.scale)}.measure(
                subject, job);
        if (kindOf(*subject.data) != Kind::Image)
            return spectrumReport(subject, options, job);
        if (options.scale == SpectrumScale::Density)
            return imageDensityReport(subject, options, job);
        if (options.scale != SpectrumScale::Amplitude ||
            options.profile != SpectrumProfileKind::Radial)
            throw UsageError("an image's scale is amplitude or density, and only a density has a "
                             "profile along rows or columns");
        return imageSpectrumReport(subject, options, job);
    }
};

} // namespace phasor
