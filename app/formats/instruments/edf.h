#pragma once

#include "app/formats/output.h"

namespace phasor {

// The European Data Format, EDF+, and BioSemi's 24-bit BDF. EDFlib refuses interrupted records and
// the small faults that real headers have, and cannot change a file's samples.

struct EdfSignal {
    QString label;
    QString unit;
    double physicalLow = 0;
    double physicalHigh = 0;
    double digitalLow = 0;
    double digitalHigh = 0;
    std::size_t perRecord = 0;
    std::size_t offset = 0; ///< in a record, in bytes

    bool isAnnotation() const { return label.endsWith("DF Annotations"); }
    double gain() const {
        return physicalHigh != physicalLow && digitalHigh != digitalLow
                   ? (physicalHigh - physicalLow) / (digitalHigh - digitalLow)
                   : 1;
    }
    double physical(double digital) const { return physicalLow + (digital - digitalLow) * gain(); }
};

struct EdfLayout {
    /// Where the signals' least physical values start, in bytes for each signal. The most follow.
    static constexpr std::size_t physicalField = 104;

    explicit EdfLayout(std::string_view bytes);

    std::size_t placeOf(const EdfSignal& signal, std::size_t sample) const {
        return 256 * (all.size() + 1) + sample / signal.perRecord * recordBytes + signal.offset +
               sample % signal.perRecord * width;
    }
    std::int32_t sampleAt(std::string_view bytes, std::size_t place) const;

    std::size_t width;       ///< of a sample, in bytes
    std::size_t records = 0; ///< that the file holds whole
    std::size_t recordBytes = 0;
    double statedRecords = 0;
    double duration = 0; ///< of a record, in seconds
    std::vector<EdfSignal> all;
};

void writeEdf(const Signal& signal, const Output& output, Progress& progress);

} // namespace phasor
