#pragma once

#include "app/formats/datasets.h"
#include "app/formats/output.h"

#include <map>
#include <pugixml.hpp>

namespace phasor {

/// A spreadsheet's cells as text with tabs, a line for each row, which is then read as any table.
class SheetText {
public:
    /// Rows and columns count from 0, and come in order.
    void add(std::size_t row, std::size_t column, std::string_view cell, bool isNumber);

    /// With every row as wide as the widest, as a spreadsheet saves its text.
    QByteArray table() const;

    QByteArray text;
    double numbers = 0;

private:
    std::size_t m_row = 0;
    std::size_t m_column = 0;
    std::size_t m_lastColumn = 0;
    bool m_isStarted = false;
};

struct Sheet {
    QString name;
    SheetText cells;
    QString part; ///< of the archive
    bool isHidden = false;
};

/// Of those that hold numbers.
const Sheet& pickSheet(const std::vector<Sheet>& sheets, const ReadOptions& options,
                       Progress& progress);
Data readSheet(const QByteArray& text, const ReadOptions& options, Progress& progress);
Metadata describeWorkbook(const Input& input);

/// Throws for XML that is not valid. Entities are never loaded.
void parsePart(pugi::xml_document& document, const QByteArray& xml);
/// Without its namespace's prefix.
std::string_view localName(const char* name);
/// The children of that local name.
std::vector<pugi::xml_node> childrenNamed(pugi::xml_node parent, std::string_view name);
pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name);
const char* attributeNamed(pugi::xml_node element, std::string_view name);
/// All the text in an element, but for remarks and readings.
std::string textWithin(pugi::xml_node element);

// Excel's part of these.
std::vector<Sheet> xlsxSheets(const Input& input, const Progress& progress);
/// Calls `take` with each cell's element, row and column.
void forEachXlsxCell(const pugi::xml_document& sheet,
                     const std::function<void(pugi::xml_node, std::size_t, std::size_t)>& take);
void writeXlsx(const Data& data, const Output& output, Progress& progress);

} // namespace phasor
