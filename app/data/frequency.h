#pragma once

#include "app/data/source.h"

namespace phasor {

/// A frequency as the user gave it, so that it means the same on a file of another size or rate.
///
/// `unit` is a frequency ("kHz", "lpi", "/nm", "/px", "/sample", "/day", "bins") or a period
/// ("ms", "px", "nm", "samples", "days"). Empty means the data's native unit.
struct Frequency {
    double value = 0;
    QString unit;
    bool operator==(const Frequency&) const = default;
};

/// Reads "0.1", "2kHz", "8 px" or "3/mm". Throws UsageError.
Frequency parseFrequency(const QString& text);

/// The same, for one that must be above zero.
Frequency positiveFrequency(const QString& text);
/// Text that parseFrequency reads back exactly.
QString exactText(const Frequency& frequency);

/// Rounded, for labels: "1.5 kHz".
QString displayText(const Frequency& frequency);
/// A unit that both ends share is named once: "1.5 to 4 kHz".
QString displayText(const Frequency& from, const Frequency& to);

bool isPeriod(const QString& unit);

/// Converts between units for one piece of data. Its native unit is cycles per axis unit (Hz) for
/// a signal, or per sample with no rate; cycles per pixel for an image; cycles per stroke.
class Sampling {
public:
    static Sampling of(const Signal& signal);
    /// Lengths use the pixel's width, and a bin is one cycle across the longer side.
    static Sampling of(const ImageInfo& image);
    /// `length` is in the drawing's units, which "px" stands for.
    static Sampling ofStroke(double length, std::size_t points);
    /// For strokes, that of the longest one.
    static Sampling of(const Data& data);

    /// Throws Error where the data lacks the rate or pixel size that the unit needs.
    double toNative(const Frequency& frequency) const;
    double cyclesPerSample(const Frequency& frequency) const;
    bool understands(const QString& unit) const;

    /// A native frequency in another unit; empty stands for nativeUnit().
    Frequency express(double native, const QString& unit = {}) const;

    /// "Hz", "/sample", "/px", "/stroke", "/m", ...
    const QString& nativeUnit() const { return m_nativeUnit; }
    /// The units worth offering in a menu, the native one first.
    QStringList usualUnits() const;
    double nyquist() const { return m_samples / 2; }
    double binWidth() const { return 1 / m_records; }
    /// Whether a frequency differs from its negative, as it does in a complex signal.
    bool isSigned() const { return m_signed; }

private:
    /// How many of `unit`'s base quantity one axis unit spans; 0 when unknown.
    double spanOf(const QString& unit) const;

    QString m_nativeUnit;
    double m_seconds = 0;
    double m_metres = 0;
    double m_pixels = 0;
    double m_strokes = 0;
    double m_samples = 1;
    double m_records = 1; ///< the record's length in axis units
    bool m_signed = false;
};

} // namespace phasor
