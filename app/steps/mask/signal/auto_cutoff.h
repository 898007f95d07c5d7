#pragma once

#include "app/measure/signal/noise_floor.h"
#include "app/steps/mask/signal/signal_gain.h"

namespace phasor {

struct AutomaticCutoff {
    std::optional<double> frequency; ///< native; none where no low-pass would do good
    std::vector<bool> channels;      ///< those that gain by it; the others are left alone
};

/// Picks a low-pass's cut-off: the one with the least expected error, among those that surely
/// lessen it and keep whatever stands clear of the noise.
class CutoffPicker {
public:
    /// `floors` has one for each channel. What the `others` remove, such as hum, is not worth
    /// keeping.
    CutoffPicker(const Signal& signal, const std::vector<NoiseFloor>& floors,
                 const SignalGain& others, Job& job);

    AutomaticCutoff cutoff(const Rolloff& rolloff) const;

private:
    /// Neighbouring bins, pooled, each weighed by the other filters' power gain.
    struct Group {
        double frequency = 0; ///< of the highest
        double power = 0;     ///< as a share of all the channel's noise, as is the next
        double noise = 0;
        double chance = 0; ///< the variance that noise gives `power`
        bool standsClear = false;
    };
    using Groups = std::vector<Group>;

    static Groups groupsOf(const Channel& channel, const NoiseFloor& floor,
                           const SignalGain& others, double rate, Job& job);
    /// The share of the noise's power by which the error falls; 0 unless that is certain.
    static double benefit(const Groups& groups, const Rolloff& rolloff, double cutoff);

    std::vector<Groups> m_channels;
    double m_nyquist;
    double m_lowest;
};

} // namespace phasor
