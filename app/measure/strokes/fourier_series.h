#pragma once

#include "app/data/job.h"
#include "app/data/strokes.h"
#include "app/report/report.h"

namespace phasor {

/// z(s) = sum of c(k) exp(2 pi i k s), where s runs from 0 to 1 along a stroke's arc length.
struct FourierSeries {
    std::vector<Point> coefficients; ///< of harmonics -highest() to highest()

    int highest() const { return static_cast<int>(coefficients.size() / 2); }
    Point operator[](int harmonic) const { return coefficients[harmonic + highest()]; }
};

/// What makes an open stroke periodic.
enum class OpenStrokes {
    Jump,    ///< nothing: it starts over when it ends
    Chord,   ///< a straight line back to its start
    Retrace, ///< running it backwards, so that nothing is drawn that is not the stroke
};

/// One series a stroke, each up to harmonic `highest`.
std::vector<FourierSeries> fourierSeries(std::span<const Stroke> strokes, int highest,
                                         OpenStrokes open, Job& job);

Report seriesReport(const Strokes& strokes, Job& job);

} // namespace phasor
