#include "app/formats/tables/layout.h"

#include "app/formats/input.h"

#include <algorithm>
#include <set>

namespace phasor {
namespace {

using Lines = std::vector<std::string_view>;

/// Lines with digits from the start, the middle and the end. Very long ones are cut.
Lines sampleLines(std::string_view text) {
    constexpr std::size_t linesAPlace = 100;
    constexpr std::size_t longestLine = 2000;
    Lines lines;
    std::size_t reached = 0;
    for (const std::size_t place : {std::size_t{0}, text.size() / 2,
                                    text.size() - std::min<std::size_t>(text.size(), 2000)}) {
        RecordReader reader(text.substr(std::max(place, reached)));
        if (place > reached)
            reader.next();
        for (std::size_t taken = 0;
             !reader.atEnd() && taken < linesAPlace && reader.line() < 5000;) {
            const std::string_view line = reader.next().substr(0, longestLine);
            if (commentMarker(line, ';') == 0 &&
                std::ranges::any_of(line, [](char c) { return isDigit(c); })) {
                lines.push_back(line);
                ++taken;
            }
        }
        reached = text.size() - reader.rest().size();
    }
    return lines;
}

struct DialectTrial {
    Dialect dialect;
    double score = 0;
    std::string_view grouped; ///< a number that was read as having thousands separators
    std::set<std::size_t> widths;
    std::set<std::size_t> filledWidths;

    DialectTrial(Dialect tried, const Lines& lines) : dialect(tried) {
        Fields fields;
        for (const std::string_view line : lines) {
            splitFields(line, dialect.separator, fields);
            double inValues = 0;
            double all = 0;
            std::size_t filled = 0;
            std::size_t values = 0;
            for (const std::string_view field : fields) {
                const Cell cell = parseCell(field, dialect);
                const auto length =
                    static_cast<double>(field.size() - std::ranges::count(field, ' '));
                all += cell.type == CellType::Missing ? 0 : length;
                inValues += cell.isValue() ? length : 0;
                filled += !field.empty();
                values += cell.isValue();
                grouped = cell.isGrouped ? field : grouped;
            }
            // Commas and spaces turn up inside cells; the other separators hardly do.
            const bool deliberate =
                fields.size() > 1 && dialect.separator != ',' && dialect.separator != ' ';
            const double share = all > 0 ? inValues / all : 0;
            // Splitting words at their spaces finds the odd number by chance.
            const bool byChance = dialect.separator == ' ' && values == 1 && share < 1;
            score += share * share * (deliberate ? 1.5 : byChance ? 0.001 : 1);
            if (share == 1) {
                widths.insert(fields.size());
                filledWidths.insert(filled);
            }
        }
    }
};

/// Whether lines such as "12,5" are one number each. Without evidence they are two, with a warning.
bool commasAreDecimal(std::string_view text, const Lines& lines, Progress& progress) {
    std::size_t pairs = 0;
    std::size_t singles = 0;
    std::size_t rises = 0;
    bool hasLeadingZero = false;
    std::string_view firstPair;
    double last = 0;
    for (const std::string_view line : lines) {
        const std::string_view bare = trimmed(line);
        const std::size_t comma = bare.find(',');
        double value = 0;
        if (!parsePlainNumber(bare, ',', value)) {
            if (comma != std::string_view::npos && parseCell(bare.substr(0, comma), {}).isValue())
                return false;
        } else if (comma == std::string_view::npos) {
            ++singles;
        } else {
            rises += pairs++ == 0 || std::trunc(value) > last;
            last = std::trunc(value);
            firstPair = firstPair.empty() ? bare : firstPair;
            hasLeadingZero |=
                bare.starts_with("-0,") || (bare[comma + 1] == '0' && comma + 2 < bare.size());
        }
    }
    if (pairs == 0)
        return false;
    const std::string_view before = text.substr(0, firstPair.data() - text.data());
    const std::string_view above = before.substr(0, before.find_last_not_of(" \t\r\n") + 1);
    const std::string_view header = above.substr(above.find_last_of("\r\n") + 1);
    // "Voltage, mV" may be one name, but "t,U" is two.
    const std::size_t inHeader = header.find(',');
    if (inHeader != std::string_view::npos && header.find(", ") != inHeader && singles < 2)
        return false;
    if (hasLeadingZero || singles > 1)
        return true;
    if (inHeader != std::string_view::npos || (rises == pairs && pairs > 2))
        return false;
    const bool isDecimal = !header.empty() && commentMarker(header, ',') == 0;
    progress.warn((isDecimal ? Text::tr("'%1' was read as one number with a decimal comma; for two "
                                        "columns give --separator ,")
                             : Text::tr("'%1' was read as two columns; for one number give "
                                        "--decimal-mark ,"))
                      .arg(toQString(firstPair)));
    return isDecimal;
}

/// "1,234" may be a thousand or one, and read equally well either way.
void assumeMarkOfGroups(const std::vector<DialectTrial>& trials, const DialectTrial& best,
                        const Dialect& dialect, Progress& progress) {
    for (const DialectTrial& other : trials) {
        const std::string_view doubtful = best.grouped.empty() ? other.grouped : best.grouped;
        if (&other != &best && other.dialect.separator == dialect.separator &&
            other.score == best.score && doubtful.find_first_of(".,") != std::string_view::npos &&
            (dialect.separator == ';' || doubtful.find(',') != std::string_view::npos))
            progress.assume(
                "decimal_mark",
                Text::tr("'%1' was read as %2", toQString(doubtful),
                         QString::number(parseCell(doubtful, dialect).number, 'g', 12)),
                Text::tr("if that is wrong, give --decimal-mark %1", other.dialect.decimalMark));
    }
}

} // namespace

Dialect inferDialect(std::string_view text, const ReadOptions& options, Progress& progress) {
    const Lines lines = sampleLines(text);
    std::string separators = options.separator.toStdString();
    if (separators.empty())
        separators = options.decimalMark == "," ? "\t;| ," : ",\t;| ";
    const std::string marks =
        options.decimalMark.isEmpty() ? ".," : options.decimalMark.toStdString();

    std::vector<DialectTrial> trials;
    for (const char separator : separators)
        for (const char mark : marks)
            trials.emplace_back(Dialect{separator, mark}, lines);
    // Between equals, digits are taken as grouped only where the comma is the separator.
    const auto merit = [](const DialectTrial& trial) {
        // A stray "1,5" in a preamble must not turn every "1.234" below it into a thousand.
        const bool groupsByPoints = trial.grouped.find('.') != std::string_view::npos &&
                                    trial.grouped.find(',') == std::string_view::npos &&
                                    trial.dialect.decimalMark == ',';
        return std::pair(trial.score * (groupsByPoints ? 0.95 : 1),
                         trial.grouped.empty() || trial.dialect.separator == ',');
    };
    const DialectTrial& best = *std::ranges::max_element(
        trials, [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
    Dialect dialect = best.dialect;

    if (options.separator.isEmpty()) {
        const DialectTrial& commas = trials.front();
        if (options.decimalMark.isEmpty() &&
            (dialect.separator == ',' || commas.score + 2 > best.score) &&
            (best.widths.empty() || *best.widths.rbegin() <= 2) && commas.widths.contains(2) &&
            *commas.widths.rbegin() == 2 && (dialect.separator == ',' || best.widths.contains(1))) {
            if (commasAreDecimal(text, lines, progress))
                return {';', ','};
            if (dialect.separator != ',')
                return commas.dialect;
        }
        const bool tabsOnlyAlign = best.widths.size() > 1 && best.filledWidths.size() == 1;
        if (dialect.separator == '\t' && tabsOnlyAlign &&
            DialectTrial({' ', dialect.decimalMark}, lines).filledWidths == best.filledWidths)
            dialect.separator = ' ';
    }
    // Where the sample has only whole numbers, the rest of the text must tell the mark.
    if (options.decimalMark.isEmpty() && (dialect.separator == ';' || dialect.separator == '\t') &&
        std::ranges::none_of(lines, [](std::string_view line) {
            return line.find_first_of(".,") != std::string_view::npos;
        }))
        if (const std::size_t comma =
                text.find(',', lines.empty() ? 0 : lines[0].data() - text.data());
            comma != std::string_view::npos && comma > 0 && isDigit(text[comma - 1]))
            dialect.decimalMark = ',';
    assumeMarkOfGroups(trials, best, dialect, progress);
    return dialect;
}

} // namespace phasor
