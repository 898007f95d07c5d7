#pragma once

#include "app/data/image.h"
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
    bool operator==(const ReadOptions&) const = default;
};

/// What was opened. It is shared as const: filters never change it.
struct Source {
    Data data;
    QString path; ///< empty for drawn, pasted and generated data
    ReadOptions options;
    QStringList warnings; ///< what the reader assumed or repaired
    QString fingerprint;  ///< of the file as it was read

    Kind kind() const { return kindOf(data); }
};

} // namespace phasor
