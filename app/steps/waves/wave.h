#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// A plane wave that is fitted to the image and subtracted, which spares the detail that a notch
/// would take with it. Amplitude and phase are fitted anew to each channel, page and file.
struct Wave {
    static constexpr StepInfo info{"wave", ForImages};
    static constexpr int maxVariation = 12;

    Frequency fx;
    Frequency fy; ///< y down
    /// The degree of the surface that amplitude and phase follow; 0 is the same everywhere.
    int variation = 0;

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Wave&) const = default;
};

} // namespace phasor
