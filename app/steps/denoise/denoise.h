#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// Removes random noise. The step's strength multiplies the noise level.
struct Denoise {
    static constexpr StepInfo info{.key = "denoise",
                                   .kinds = ForSignals | ForImages,
                                   .place = Place::Grain,
                                   .label = PHASOR_LABEL("&Denoise"),
                                   .icon = "denoise",
                                   .option = "denoise",
                                   .help = "Remove random noise, estimating its level"};
    static constexpr double mostStrength = 3;

    /// The noise that was learnt from a signal, as density per native frequency unit: `noiseBins`
    /// values for each channel, evenly spaced from `noiseLow` to `noiseHigh`. Empty means "estimate
    /// it".
    std::vector<double> noise;
    int noiseBins = 0;
    double noiseLow = 0;
    double noiseHigh = 0;

    // Of a picture.
    double lightness = 1; ///< these two multiply the strength
    double colour = 1;
    std::vector<double>
        patch; ///< x, y, width and height of a place with nothing but noise; or nothing

    QString title() const {
        return noise.empty() && patch.empty() ? Text::tr("Denoise")
                                              : Text::tr("Denoise, as learnt");
    }
    void visitFields(FieldVisitor& visitor) {
        constexpr const char* apart = PHASOR_LABEL("Brightness and colour apart");
        visitor.visit({.key = "lightness",
                       .label = PHASOR_LABEL("Brightness noise"),
                       .tip = PHASOR_LABEL("Lower it to keep some grain"),
                       .min = 0,
                       .max = 2,
                       .suffix = "%",
                       .fold = apart,
                       .kinds = ForImages},
                      lightness);
        visitor.visit({.key = "colour",
                       .label = PHASOR_LABEL("Colour noise"),
                       .tip = PHASOR_LABEL("Raise it against coloured blotches"),
                       .min = 0,
                       .max = 3,
                       .suffix = "%",
                       .fold = apart,
                       .kinds = ForImages},
                      colour);
        visitor.visit({"patch"}, patch);
        if (!patch.empty() && patch.size() != 4)
            throw Error("a \"patch\" must hold four numbers: x, y, width and height");
        visitor.visit({"noise"}, noise);
        if (noise.empty())
            return;
        visitor.visit({.key = "noise_bins", .min = 2}, noiseBins);
        visitor.visit({"noise_low"}, noiseLow);
        visitor.visit({"noise_high"}, noiseHigh);
    }
    bool operator==(const Denoise&) const = default;
};

} // namespace phasor
