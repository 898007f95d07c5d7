#pragma once

#include "app/steps/waves/local_wave.h"

namespace phasor {

/// A wave whose complex amplitude is a sum of products of Legendre polynomials in x and y.
///
/// It is fitted by least squares to the wave's local amplitudes. Cells count for less where the
/// picture itself is busy at that frequency, and each degree is kept only as far as the data
/// supports it, so a degree that is higher than needed does little harm.
class WaveFit {
public:
    WaveFit(double fx, double fy, int degree) : m_fx(fx), m_fy(fy), m_degree(degree) {}

    /// Fits the wave to `plane`, with whatever it has taken from there so far counted back in.
    /// Waves of one cause tend to vary alike, so the variation of `guide` is tried as a term too.
    void fit(Plane plane, const WaveFit* guide = nullptr) { fitUpTo(m_degree, plane, guide); }
    /// A quicker start, with no variation. It must not follow fit().
    void fitMean(Plane plane) { fitUpTo(0, plane, nullptr); }
    /// Brings what it has taken from `plane` to `share` of the fitted wave.
    void subtract(Plane plane, double share = 1);

    /// The mean over the picture.
    double amplitude() const { return std::abs(m_fitted.front()); }
    /// The standard error of that, as a share of it.
    double uncertainty() const { return m_uncertainty; }
    /// The highest degree that stands out from the noise.
    int neededDegree() const { return m_neededDegree; }
    /// How far the true frequency lies from the given one, in bins: x as real and y as imaginary.
    std::complex<double> frequencyError() const;

private:
    using Coefficients = std::vector<std::complex<double>>; ///< [degree in y][degree in x]

    void fitUpTo(int degree, Plane plane, const WaveFit* guide);
    /// A term of the strength, as a share of the mean; 0 beyond the degree.
    double relativeStrength(int degreeX, int degreeY) const;

    double m_fx;
    double m_fy;
    int m_degree;
    int m_neededDegree = 0;
    double m_uncertainty = 1;
    Coefficients m_fitted = Coefficients(static_cast<std::size_t>(m_degree + 1) * (m_degree + 1));
    Coefficients m_taken = m_fitted;
};

} // namespace phasor
