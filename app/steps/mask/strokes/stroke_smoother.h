#pragma once

#include "app/steps/mask/strokes/stroke_model.h"

namespace phasor {

/// Holds the spectra of a set of strokes, so that a new mask costs only the way back. The window
/// and the command line both filter through it.
class StrokeSmoother {
public:
    /// Runs the forward transforms. `strokes` must outlive the smoother. `first` is the index that
    /// scopes know the first of them by.
    StrokeSmoother(std::span<const Stroke> strokes, const Recipe& recipe, Job& job,
                   std::size_t first = 0);

    /// Whether the spectra serve this recipe too. The other functions need one that they serve.
    bool suits(const Recipe& recipe) const;

    std::vector<Stroke> apply(const Recipe& recipe, Job& job) const;
    StrokeSpectrum spectrum(std::size_t stroke, const Recipe& recipe,
                            const Progress& progress) const;
    MovingAverage movingAverage(std::size_t stroke, const Recipe& recipe) const;
    std::vector<Stroke> movingAverages(const Recipe& recipe, const Job& job) const;

private:
    Recipe recipeFor(std::size_t stroke, const Recipe& recipe) const {
        return recipeForStroke(recipe, m_first + stroke);
    }

    std::size_t m_first;
    StrokeSettings m_settings;
    std::vector<char> m_keepsCorners; ///< by stroke
    Border m_border;
    std::vector<StrokeModel> m_models;
    std::vector<std::size_t> m_rowLengths;
    RowBatch m_spectra;
};

} // namespace phasor
