#pragma once

#include "app/formats/tables/layout.h"

namespace phasor {

/// A table's text with its layout. A few long rows of numbers are turned into columns first.
class TableText {
public:
    TableText(std::string_view text, const ReadOptions& options, Progress& progress);
    Q_DISABLE_COPY_MOVE(TableText)

    bool isTurned() const { return !m_turned.empty(); }
    /// Where one of the layout's cells stands in the text that was given.
    std::string_view inText(std::string_view cell) const;

    Dialect dialect; ///< of that text
    TableLayout layout;

private:
    using Origin = std::pair<std::size_t, const char*>; ///< a cell in `m_turned`, and in the text

    void turnIfInRows(std::string_view text);

    std::string m_turned;
    std::vector<Origin> m_origins;
};

} // namespace phasor
