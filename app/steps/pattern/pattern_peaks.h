#pragma once

#include "app/steps/pattern/specimen.h"

namespace phasor {

/// A peak that belongs to a pattern rather than to the picture.
struct PatternPeak {
    Frequency2d frequency;
    double amplitude = 0;
    double clearance = 0; ///< its height over the ground or ridge that it stands on
};

/// The sharp peaks, strongest first. It takes an unmistakable one, or some that are `known`
/// already, to call the picture patterned; fainter ones and harmonics then follow.
std::vector<PatternPeak> findSharpPeaks(Specimen& specimen, const Magnitudes& magnitudes,
                                        const std::vector<PatternPeak>& known = {});

/// Textures whose phase drifts, such as paper's. They are blurs in the whole picture's spectrum,
/// and peaks only in that of a tile.
std::vector<PatternPeak> findTextures(const Specimen& specimen, Job& job);

/// Those of `peaks` that can still be seen in most of `specimen`, from which their waves have been
/// subtracted. That is so when a pattern's strength follows the picture, or its phase wanders.
/// Their amplitudes are those that are left.
std::vector<PatternPeak> lingeringPeaks(const Specimen& specimen,
                                        const std::vector<PatternPeak>& peaks, Job& job);

/// Small whole combinations of two of the strongest `peaks`, folded back as aliases are.
std::vector<Frequency2d> harmonicsOf(const std::vector<PatternPeak>& peaks);

} // namespace phasor
