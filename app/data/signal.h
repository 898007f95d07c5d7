#pragma once

#include "app/data/sample_type.h"

#include <QString>

#include <optional>
#include <vector>

namespace phasor {

/// One measured quantity. Audio is scaled so that full scale is 1.
struct Channel {
    QString name;
    QString unit;
    std::vector<float> samples;
    std::vector<float> imaginary; ///< empty unless the signal is complex
    /// Added to every sample. Non-zero only where a large baseline would use up a float's digits.
    double offset = 0;
    /// The file's own values, offset included, where floats cannot hold them; otherwise empty.
    /// They make an unfiltered export exact, so whatever changes `samples` clears them.
    std::vector<double> exact;

    double value(std::size_t index) const {
        return exact.empty() ? offset + samples[index] : exact[index];
    }
};

/// Evenly spaced samples; all channels have the same length.
struct Signal {
    std::vector<Channel> channels;
    std::optional<double> rate; ///< samples per `axisUnit`; none when the file does not say
    QString axisUnit = "s";     ///< "s" for any clock time, or a length such as "m"
    double start = 0;           ///< the first sample's position, in `axisUnit`
    SampleType storedType = SampleType::Float64; ///< the depth of a binary source
    int audioFormat = 0;                         ///< libsndfile's format code; 0 if not audio

    std::size_t length() const { return channels.empty() ? 0 : channels.front().samples.size(); }
    bool isComplex() const { return !channels.empty() && !channels.front().imaginary.empty(); }
};

} // namespace phasor
