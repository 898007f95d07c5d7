#pragma once

#include "app/steps/recipe.h"

namespace phasor {

/// The gain of all the steps that act alike at every moment: bands, notches and combs.
class SignalGain {
public:
    /// Automatic low-passes are left out, until they have been given their edge.
    SignalGain(const std::vector<Step>& steps, const Signal& signal);

    bool empty() const { return m_terms.empty(); }
    /// At a native frequency, which is signed for a complex signal.
    double operator()(double frequency) const;
    /// The gains of consecutive bins of a transform of `length` samples; `firstBin` is signed.
    void fill(double firstBin, std::size_t length, std::span<float> gains) const;

    /// How many samples to either side the impulse response reaches before it has fallen to a
    /// ten-millionth; infinite for an ideal edge.
    double reach() const;
    /// In cycles a sample, the frequency above which the gain is 1; infinite if there is none.
    double highestTouched() const;
    /// What a drawn curve has to pass through, on both sides of zero.
    std::vector<double> notchCentres() const;

private:
    struct Notches {
        double spacing = 0;
        double count = 1;
        double halfWidth = 0;
        bool signedFrequency = false;
        double operator()(double frequency) const;
    };
    struct Term {
        Step step;
        std::variant<BandGain, Notches> gain;
    };

    std::vector<Term> m_terms;
    double m_rate;
};

} // namespace phasor
