#pragma once

#include <QString>

#include <vector>

namespace phasor {

/// A taper against spectral leakage.
struct Window {
    enum class Type { Hann, Rect, Hamming, Blackman, BlackmanHarris, FlatTop, Kaiser, Tukey };
    Type type = Type::Hann;
    double parameter = 0; ///< Kaiser's beta, or Tukey's tapered share

    /// The periodic form, as SciPy's get_window gives it.
    std::vector<double> samples(std::size_t count) const;
    /// The same, scaled to a sum of 1, so that a spectrum reads amplitudes.
    std::vector<double> unitSumSamples(std::size_t count) const;
    /// As parseWindow reads it.
    QString name() const;
    bool operator==(const Window&) const = default;
};

/// Reads "hann", "kaiser:8" and so on. Throws UsageError.
Window parseWindow(const QString& text);

} // namespace phasor
