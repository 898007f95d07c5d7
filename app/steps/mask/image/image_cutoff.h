#pragma once

#include "app/steps/recipe.h"

namespace phasor {

/// Picks low-pass cut-offs from the noise floor of an image, which it measures when
/// first needed.
class AutoCutoff {
public:
    explicit AutoCutoff(Image image) : m_image(std::move(image)) {}

    /// The recipe with an edge for each automatic low-pass, which is switched off where
    /// it would do no good.
    Recipe resolve(Recipe recipe, Job& job);

private:
    struct Ring {
        double frequency = 0;
        double power = 0; ///< the mean of its bins
        double bins = 0;
    };

    void measure(Job& job);
    std::optional<double> cutoffFor(const Rolloff& rolloff) const;

    Image m_image;
    std::vector<Ring> m_rings;
    double m_noise = 0;
};

} // namespace phasor
