#pragma once

#include "app/data/image.h"
#include "app/data/progress.h"

namespace phasor {

/// Values that are positive on the subject, with a margin of background one sample wide.
struct SubjectField {
    int width = 0;
    std::vector<float> values;
    double threshold = 0; ///< that was used, as a share of the greatest contrast

    /// Transparency tells subject from background where there is any, and otherwise how far a
    /// colour lies from that of the picture's rim. A `threshold` of 0 is automatic.
    static SubjectField of(const Image& image, double threshold, const Progress& progress);

    float at(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }
};

} // namespace phasor
