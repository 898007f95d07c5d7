#pragma once

#include "app/steps/pattern/specimen.h"
#include "app/steps/recipe.h"

namespace phasor {

/// The share that a shape of half-width 1 rejects at `distance` from its middle.
double rejectionAt(double distance, double softness);

/// Sizes filters, one after another, for the least squared error.
///
/// The picture's own power at each frequency is estimated from the spectrum's lower envelope, and
/// the rest is laid to the pattern. A filter is widened while it takes more pattern than picture.
class NotchPlanner {
public:
    /// `screen` is the frequency of a print screen, if there is one, and otherwise 0. Its sidebands
    /// bury the envelope, which is then taken to go on falling as a photograph's does.
    NotchPlanner(const Magnitudes& magnitudes, double screen);

    /// The best notch at `centre`, if it lowers the mean squared error by more than `least`.
    std::optional<ImageNotch> addNotch(Frequency2d centre, double least);
    /// One of a given size, whatever its benefit.
    ImageNotch addSoftNotch(Frequency2d centre, double radius, double softness = 1);
    /// The same for a low-pass that ends no lower than `lowest`.
    std::optional<Band> addLowPass(double lowest, double least);

private:
    /// A few neighbouring bins. Powers are shares of the picture's variance.
    struct Cell {
        Frequency2d frequency;
        double power = 0;
        double own = 0; ///< the picture's
        double gain = 1;

        double benefitOf(double rejection, bool holdsPattern) const;
    };

    void gather(const Magnitudes& magnitudes);
    void estimateOwnPower(double screen);
    std::vector<float> smoothedPowers() const;

    int m_columns = 0;
    int m_rows = 0;
    double m_smallestRadius = 0;
    std::vector<Cell> m_cells; ///< the half with fx >= 0, row by row
};

} // namespace phasor
