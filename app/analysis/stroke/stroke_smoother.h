#pragma once

#include "app/analysis/stroke/row_batch.h"
#include "app/analysis/stroke/stroke_spectrum.h"
#include "app/recipe/recipe.h"

namespace phasor {

class StrokeModel;

/// Holds the spectra of a set of strokes, so that a new mask costs only the way back. The window
/// and the command line both filter through it.
class StrokeSmoother {
public:
    /// Runs the forward transforms. `strokes` must outlive the smoother.
    StrokeSmoother(std::span<const Stroke> strokes, const Recipe& recipe, Job& job);
    ~StrokeSmoother();

    /// Whether the spectra serve this recipe too. The other functions need one that they serve.
    bool suits(const Recipe& recipe) const;

    std::vector<Stroke> apply(const Recipe& recipe, Job& job) const;
    StrokeSpectrum spectrum(std::size_t stroke, const Recipe& recipe,
                            const Progress& progress) const;
    MovingAverage movingAverage(std::size_t stroke, const Recipe& recipe) const;
    std::vector<Stroke> movingAverages(const Recipe& recipe, const Job& job) const;

private:
    StrokeSettings m_settings;
    Border m_border;
    std::vector<StrokeModel> m_models;
    std::vector<std::size_t> m_rowLengths;
    RowBatch m_spectra;
};

} // namespace phasor
