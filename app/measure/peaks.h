#pragma once

#include "app/measure/image/image_peaks.h"
#include "app/measure/subject.h"

namespace phasor {

struct Peaks {
    static constexpr MeasurementInfo info{"peaks", PHASOR_LABEL("Peaks"),
                                          "List spectral peaks, strongest first",
                                          ForSignals | ForImages, true};
    static constexpr bool compares = true;

    SpectrumOptions options{.automaticWindow = true};

    void visitFields(FieldVisitor& visitor) { options.visitFields(visitor); }
    Report measure(const Subject& subject, Job& job) const;
};

Table peakTable(const std::vector<ImagePeak>& peaks, const ImageInfo& image);

} // namespace phasor
