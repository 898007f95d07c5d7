#pragma once

#include "app/data/progress.h"
#include "app/data/strokes.h"

#include <span>
#include <utility>
#include <vector>

#include <QString>

namespace phasor {

/// Names and values that say how an export was made, such as {"window", "hann"}.
using SettingsRecord = std::vector<std::pair<QString, QString>>;

/// A column of numbers, or of text where `text` is set. NaN is written as an empty cell.
struct TableColumn {
    QString name;
    std::function<double(std::size_t row)> value;
    bool singlePrecision = false; ///< print only the digits that a float holds
    std::function<QString(std::size_t row)> text;
    const char* key = nullptr; ///< in JSON

    static TableColumn of(const QString& name, std::vector<double> values,
                          bool singlePrecision = false);
    TableColumn keyed(const char* jsonKey) && {
        key = jsonKey;
        return std::move(*this);
    }
};

struct Table {
    SettingsRecord settings; ///< written first, as "# name: value" lines
    std::vector<TableColumn> columns;
    std::size_t rows = 0;
    bool hasHeader = true;
};

/// Rounded, for reading.
QString cellText(const TableColumn& column, std::size_t row, int digits);

/// Writes CSV atomically, with tabs if `path` ends in ".tsv"; "-" prints it.
void writeTable(const Table& table, const QString& path, const Progress& progress = {});

/// The same text, in memory.
QByteArray tableText(const Table& table, char separator = ',');

/// For pasting into a spreadsheet: tabs, no settings, and the user's own decimal mark.
QString clipboardText(Table table);

/// `text` as one cell: quoted where needed, and led by ' where a spreadsheet would evaluate it.
QString guardedCell(const QString& text);

/// "Voltage (V)", or the name alone where there is no unit.
QString nameWithUnit(const QString& name, const QString& unit);

/// Appends a column for each of a drawing's labels.
void addLabelColumns(Table& table, const Strokes& drawing,
                     const std::function<std::size_t(std::size_t row)>& strokeOf);

} // namespace phasor
