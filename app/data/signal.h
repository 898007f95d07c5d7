#pragma once

#include "app/data/sample_type.h"

#include <QString>

#include <array>
#include <memory>
#include <optional>
#include <vector>

namespace phasor {

/// How the values in a file relate to a channel's samples.
struct Readings {
    /// In a table, reading i has the cell `rows[i]`, or i where there is no list. Cells count from
    /// row `skippedRows` of `column`, down that or through `perRow` columns in each row.
    std::size_t column = 0;
    std::size_t perRow = 1;
    std::size_t skippedRows = 0;
    std::vector<std::size_t> rows;
    std::size_t count = 0;
    /// Where they were not taken at the samples: their own times, in samples after the first and
    /// rising, and their values.
    std::vector<double> places;
    std::vector<double> values;
    std::vector<std::size_t> missing; ///< the readings that the file has no value for, rising
};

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
    /// Flags or ids, which steps leave alone unless their scope names them.
    bool holdsCodes = false;
    std::array<std::shared_ptr<const Readings>, 2> readings; ///< of the real and imaginary parts

    /// As its file has it, where the user has said otherwise.
    struct Filed {
        QString name;
        QString unit;
        double factor = 1; ///< from the file's values to the samples
    };
    std::optional<Filed> filed;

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
    std::optional<double> centre;                ///< the radio frequency that 0 Hz stands for
    /// Stretches of the same record that lie too far off to share its axis. Results have them too.
    std::shared_ptr<const std::vector<Signal>> distant;

    std::size_t length() const { return channels.empty() ? 0 : channels.front().samples.size(); }
    /// Whether it is for the ear, or as good as: its noise and its pauses are then those of sound.
    bool isSound() const {
        return audioFormat != 0 || (axisUnit == "s" && rate.value_or(0) >= 8000);
    }
    bool isComplex() const { return !channels.empty() && !channels.front().imaginary.empty(); }
};

} // namespace phasor
