#pragma once

#include "app/formats/tables/records.h"
#include "app/formats/tables/stamps.h"

namespace phasor {

enum class CellType { Empty, Missing, Number, Stamp, Text };

struct Cell {
    CellType type = CellType::Empty;
    double number = 0;
    std::string_view unit;  ///< as written after the number
    bool isGrouped = false; ///< the number has thousands separators
    Stamp stamp;

    bool isValue() const { return type == CellType::Number || type == CellType::Stamp; }
};

/// The quick test for what most cells are: a finite number with nothing else.
bool parsePlainNumber(std::string_view field, char decimalMark, double& value);

/// Also knows grouped digits, units, accountants' negatives, dates and the marks for "no value".
Cell parseCell(std::string_view field, const Dialect& dialect);

} // namespace phasor
