#pragma once

#include "app/data/image.h"
#include "app/data/progress.h"
#include "app/data/signal.h"
#include "app/data/strokes.h"

#include <QStringList>

#include <variant>

namespace phasor {

/// In the order of Data's alternatives.
enum class Kind { Signal, Image, Strokes };

using Data = std::variant<Signal, Image, Strokes>;

inline Kind kindOf(const Data& data) {
    return static_cast<Kind>(data.index());
}

/// Sets of them.
enum Kinds : unsigned { ForSignals = 1, ForImages = 2, ForStrokes = 4, ForAll = 7 };

inline bool includes(unsigned kinds, Kind kind) {
    return (kinds >> static_cast<int>(kind) & 1) != 0;
}

/// The name in JSON and after `--as`.
inline const char* kindName(Kind kind) {
    constexpr const char* names[] = {"signal", "image", "strokes"};
    return names[static_cast<int>(kind)];
}

/// What the user said about a file, overriding a reader's guesses. Empty means "guess".
struct ReadOptions {
    std::optional<Kind> kind;
    std::optional<double> rate; ///< in Hz
    QStringList channels;       ///< names or 1-based indices
    QString axisColumn;         ///< a name, a 1-based index, or "none"
    QString axisUnit;           ///< of an axis column that states none
    QString separator;          ///< one character; " " for runs of blanks
    QString decimalMark;        ///< "." or ","
    QString rawType;            ///< "cf32", "cs16", "cu8", ...
    std::optional<PixelSize> pixelSize;
    QString dataset; ///< a sheet, a variable, a recording or a member of an archive
    bool iq = false; ///< each two channels are one complex one
    // Each entry of these is for all channels, or for one, as in "2=100mV/g".
    QStringList names;
    QStringList units;
    QStringList sensitivities;
    bool operator==(const ReadOptions&) const = default;
};

struct Original;

/// What was opened. It is shared as const: filters never change it.
struct Source {
    Data data;
    QString path; ///< empty for drawn, pasted and generated data
    ReadOptions options;
    QStringList warnings; ///< what the reader repaired, or assumed with little to go by
    QString fingerprint;  ///< of the file as it was read
    std::vector<Assumption> assumptions;
    std::shared_ptr<const Original> original; ///< all else that its file holds
    QStringList datasets;                     ///< all that the file offers, if its format names any
    QString dataset;                          ///< the one of them that this is

    Kind kind() const { return kindOf(data); }
};

} // namespace phasor
