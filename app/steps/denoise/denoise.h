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

    QString title() const {
        return noise.empty() ? Text::tr("Denoise") : Text::tr("Denoise, as learnt");
    }
    void visitFields(FieldVisitor& visitor) {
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
