#pragma once

#include "app/formats/signals/even_axis.h"

#include <QRegularExpression>

#include <optional>

namespace phasor {

/// A column's heading.
struct Heading {
    QString name;
    QString unit;
};

/// Takes the unit from "Time (s)", "U [mV]", "t/ms", "time_us" or "Zeit in s".
Heading splitHeading(const QString& text);

enum class AxisName { None, Time, Distance, Counter };

/// What kind of axis a column's name suggests, in the languages that instruments commonly use.
AxisName axisNameOf(const QString& name);

/// A regular expression that is compiled once on each thread, which takes far longer than a match.
const QRegularExpression& compiled(const QString& pattern);

/// Lower-case words with single spaces, split at punctuation, digits and camelCase humps.
QString plainWords(const QString& name);

/// The symbol of the unit that a user typed. Throws if it is none.
QString parseAxisUnit(const QString& text);
/// For positions in `unit`. Times become seconds; any other unit stays as it is.
AxisHints axisIn(const QString& unit);

} // namespace phasor
