#include "app/formats/tables/table_writer.h"

#include "app/data/numbers.h"
#include "app/data/plane.h"
#include "app/data/polyline.h"
#include "app/data/units.h"
#include "app/data/utc.h"
#include "app/formats/signals/readings.h"
#include "app/formats/tables/cell.h"
#include "app/formats/tables/table_reader.h"
#include "app/formats/tables/table_text.h"
#include "app/formats/text/encoding.h"
#include "app/formats/text/text_reader.h"

#include <QDateTime>

namespace phasor {
namespace {

using NewColumns = std::map<std::size_t, NewColumn>;

NewColumns newColumnsOf(const Signal& before, const Signal& after) {
    NewColumns columns;
    forEachReading(before, after, [&](const NewReading& reading) {
        const Readings& readings = *reading.readings;
        if (reading.isChanged)
            columns[readings.column + reading.cell % readings.perRow].set(
                readings.skippedRows + reading.cell / readings.perRow, reading.value);
    });
    for (std::size_t c = 0; c < after.channels.size(); ++c) {
        const Channel& channel = after.channels[c];
        const auto [lowest, highest] = std::ranges::minmax(channel.samples);
        const double swing = std::max<double>(
            highest - lowest, after.isComplex() ? std::ranges::max(channel.imaginary) : 0);
        for (const auto& readings : before.channels[c].readings)
            for (std::size_t i = 0; readings && i < readings->perRow; ++i) {
                NewColumn& column = columns[readings->column + i];
                column.magnitude =
                    std::max({column.magnitude, swing,
                              std::abs(channel.value(0)) * (channel.offset != 0 ? 1e-8 : 0.1)});
                column.unit = channel.unit;
            }
    }
    return columns;
}

/// A second reading of the source, which tells what each column and row was taken for.
struct Survey {
    Survey(const Output& output, const Progress& progress)
        : silent{progress.isCancelled}, text(output.table->bytes()),
          data(readOutlined(*output.table, output.reading, silent, &outline)) {}

    /// Whether each of its points still has one in the drawing.
    bool fits(const Strokes& drawing) const {
        const auto* read = std::get_if<Strokes>(&data);
        return read != nullptr &&
               std::ranges::equal(read->strokes, drawing.strokes,
                                  [](const Stroke& a, const Stroke& b) {
                                      return a.points.size() == b.points.size() - b.added.size();
                                  });
    }

    Progress silent;
    Utf8Text text;
    TableOutline outline;
    Data data;
};

NewColumns newColumnsOf(const Survey& survey, const Strokes& drawing) {
    NewColumns columns;
    NewColumn& x = columns[survey.outline.use.coordinateColumns[0]];
    NewColumn& y = columns[survey.outline.use.coordinateColumns[1]];
    auto row = survey.outline.use.pointRows.begin();
    for (std::size_t stroke = 0; stroke < drawing.strokes.size(); ++stroke) {
        const std::vector<Point>& points = drawing.strokes[stroke].points;
        const std::vector<Point>& read = std::get<Strokes>(survey.data).strokes[stroke].points;
        x.magnitude = y.magnitude = std::max(x.magnitude, Bounds::of(points).diagonal());
        for (std::size_t i = 0; i < points.size(); ++i, ++row)
            if (points[i] != read[i]) {
                x.set(*row, points[i].real());
                y.set(*row, points[i].imag());
            }
    }
    return columns;
}

NewColumns newColumnsOf(const Survey& survey, const Image& before, const Image& after) {
    NewColumns columns;
    const auto finite = arrayOf(before.samples<double>()).isFinite();
    const double magnitude =
        finite.select(arrayOf(before.samples<double>()), -INFINITY).maxCoeff() -
        finite.select(arrayOf(before.samples<double>()), INFINITY).minCoeff();
    for (std::size_t index = 0, x = 0; index < survey.outline.columns.size(); ++index) {
        if (survey.outline.columns[index].role != ColumnRole::Values)
            continue;
        columns[index].magnitude = magnitude;
        for (int y = 0; y < after.height; ++y)
            if (const double value = after.value(static_cast<int>(x), y);
                value != before.value(static_cast<int>(x), y))
                columns[index].set(y, value);
        ++x;
    }
    return columns;
}

/// None where the result no longer has a value for each of the table's.
std::optional<NewColumns> newColumnsOf(const Data& data, const Output& output,
                                       const Progress& progress) {
    if (const auto* signal = std::get_if<Signal>(&data))
        return output.before<Signal>().channels[0].readings[0]
                   ? std::optional(newColumnsOf(output.before<Signal>(), *signal))
                   : std::nullopt;
    const Survey survey(output, progress);
    if (const auto* drawing = std::get_if<Strokes>(&data))
        return survey.fits(*drawing)
                   ? std::optional(newColumnsOf(survey, withoutAddedPoints(*drawing)))
                   : std::nullopt;
    const auto& image = std::get<Image>(data);
    return image.rectangle() == output.before<Image>().rectangle()
               ? std::optional(newColumnsOf(survey, output.before<Image>(), image))
               : std::nullopt;
}

/// The rows of a stretch of samples, in a table of those or of the `readings`.
std::vector<std::size_t> rowsWithin(std::pair<std::size_t, std::size_t> samples,
                                    const Readings* readings) {
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < (readings != nullptr ? readings->count : samples.second); ++i) {
        const std::size_t sample =
            readings == nullptr || readings->places.empty() ? i : std::lround(readings->places[i]);
        if (sample >= samples.first && sample < samples.second)
            rows.push_back(readings == nullptr || readings->rows.empty() ? i : readings->rows[i]);
    }
    std::ranges::sort(rows);
    return rows;
}

void keepRows(Table& table, std::vector<std::size_t> rows) {
    table.rows = rows.size();
    const auto kept = std::make_shared<const std::vector<std::size_t>>(std::move(rows));
    for (TableColumn& column : table.columns) {
        if (column.value)
            column.value = [kept, all = column.value](std::size_t row) {
                return all((*kept)[row]);
            };
        if (column.text)
            column.text = [kept, all = column.text](std::size_t row) { return all((*kept)[row]); };
    }
}

/// Gives a plain table the source's own rows and other columns.
class PlainTable {
public:
    PlainTable(Table& table, const Output& output, const Progress& progress)
        : m_table(table), m_output(output), m_survey(output, progress), m_use(m_survey.outline.use),
          m_text(documentIn(m_survey.text.view(), output.table->extension()).second, output.reading,
                 m_survey.silent),
          m_cells(m_survey.outline.columns.size()) {
        forEachRow(m_text.layout, m_survey.silent, [&](const Fields& cells, std::size_t row) {
            for (std::size_t i = 0; i < m_cells.size(); ++i)
                if (m_survey.outline.columns[i].role != ColumnRole::Values)
                    m_cells[i].push_back(i < cells.size() ? cells[i] : "");
            m_rows = row + 1;
        });
    }

    void complete(const Signal& after) {
        const auto& before = m_output.before<Signal>();
        const Readings* first = before.channels[0].readings[0].get();
        const auto isAlike = [&](const Channel& channel) {
            return channel.readings[0] && channel.readings[0]->rows == first->rows &&
                   channel.readings[0]->places == first->places;
        };
        if (!std::ranges::all_of(before.channels, isAlike) || first->perRow > 1 ||
            first->skippedRows > 0)
            return;
        const bool isEven =
            first->places.empty() && first->count == m_rows && std::ranges::is_sorted(first->rows);
        const bool hasGaps = std::ranges::any_of(before.channels, [](const Channel& channel) {
            return !channel.readings[0]->missing.empty();
        });
        if (!isEven &&
            (m_use.axisColumn >= 0 && (m_use.positions.empty() || m_output.source->options.rate)))
            return;
        if (!isEven || hasGaps)
            takeOwnValues(before, after);
        if (!isEven)
            takeOwnTimes(before);
        ownRows = !isEven;
        const bool repeatsDates = m_use.hasDates && !m_output.source->options.rate && !showDates();
        if (m_use.countsYears && !m_output.source->options.rate)
            m_table.columns[0] = {"year", [this](std::size_t row) {
                                      return toDigits(m_use.positions[row] / secondsPerYear, 14);
                                  }};
        addOthers([](std::size_t row) { return row; }, repeatsDates);
    }

    void complete(const Strokes& after) {
        if (!m_survey.fits(after))
            return;
        // The labels come back among the other columns, as they were written.
        m_table.columns.resize(m_table.columns.size() - after.labelNames.size());
        // A point that was added has the other values of the one before it.
        auto next = m_use.pointRows.begin();
        for (const Stroke& stroke : after.strokes)
            for (std::size_t i = 0; i < stroke.points.size(); ++i)
                m_pointRows.push_back(std::ranges::binary_search(stroke.added, i) ? next[-1]
                                                                                  : *next++);
        addOthers([this](std::size_t point) { return m_pointRows[point]; }, false);
    }

    void complete(const Image& /*after*/) {}

    bool ownRows = false; ///< a signal's are those of its readings, and not its samples

private:
    void takeOwnValues(const Signal& before, const Signal& after) {
        const std::size_t parts = after.isComplex() ? 2 : 1;
        std::vector<std::vector<double>> values(m_table.columns.size() - 1,
                                                std::vector<double>(m_rows, NAN));
        forEachReading(before, after, [&](const NewReading& reading) {
            values[reading.channel * parts + reading.part][reading.cell] = reading.value;
        });
        for (std::size_t i = 0; i < values.size(); ++i)
            m_table.columns[i + 1] =
                TableColumn::of(m_table.columns[i + 1].name, std::move(values[i]),
                                m_table.columns[i + 1].singlePrecision);
    }

    void takeOwnTimes(const Signal& before) {
        const auto skipped =
            static_cast<double>(before.channels[0].readings[0]->rows.empty()
                                    ? 0
                                    : before.channels[0].readings[0]->rows.front());
        m_table.columns[0].value = [this, skipped, start = before.start,
                                    rate = before.rate.value_or(1)](std::size_t row) {
            return toDigits(m_use.positions.empty()
                                ? start + (static_cast<double>(row) - skipped) / rate
                                : m_use.positions[row],
                            15);
        };
        m_table.rows = m_rows;
    }

    /// In ISO 8601. Returns whether the source's own column is that already.
    bool showDates() {
        const std::vector<std::string_view>& cells = m_cells[m_use.axisColumn];
        const std::vector<double>& seconds = m_use.positions;
        const bool isVerbatim =
            std::ranges::equal(cells, seconds, [](std::string_view cell, double time) {
                return std::isnan(time) || (cell.size() >= 7 && cell[4] == '-' &&
                                            parseStamp(cell).value_or(Stamp()).seconds == time);
            });
        const auto allOn = [&](double step) {
            return std::ranges::none_of(
                seconds, [&](double time) { return std::abs(std::remainder(time, step)) > 2e-7; });
        };
        const QString format = allOn(secondsPerDay) ? "yyyy-MM-dd" : "yyyy-MM-ddTHH:mm:ss";
        const int decimals = allOn(1) ? 0 : allOn(1e-3) ? 3 : 6;
        m_table.columns[0] = {
            .name = "time", .text = [&, isVerbatim, format, decimals](std::size_t row) {
                if (isVerbatim || !(std::abs(seconds[row]) < 1e12))
                    return decodeText(cells[row]);
                const double whole = std::floor(seconds[row] + 4e-7);
                return QDateTime::fromSecsSinceEpoch(std::llround(whole), utc()).toString(format) +
                       QString::number(std::abs(seconds[row] - whole), 'f', decimals).mid(1);
            }};
        return isVerbatim;
    }

    void addOthers(const std::function<std::size_t(std::size_t)>& rowOf, bool repeatsDates) {
        QStringList names;
        for (const TableColumn& column : m_table.columns)
            names << splitHeading(column.name).name.toLower();
        for (std::size_t i = 0; i < m_cells.size(); ++i) {
            const TableOutline::Entry& entry = m_survey.outline.columns[i];
            const bool isUnpicked = entry.type == ColumnType::Number &&
                                    entry.role == ColumnRole::Unused &&
                                    !m_output.source->options.channels.isEmpty();
            // The first column says what clocks and calendars do.
            const bool isKeptAxis =
                entry.type == ColumnType::Stamp
                    ? repeatsDates
                    : static_cast<int>(i) != m_use.axisColumn &&
                          plainWords(entry.name)
                              .contains(compiled("(^| )(id|no|nr|number|seq|record)$"));
            const bool isShown =
                (entry.role == ColumnRole::Axis && !isKeptAxis) ||
                (m_output.source->kind() == Kind::Strokes && names.contains(entry.name.toLower()));
            if (entry.type == ColumnType::Unused || isUnpicked || isShown ||
                m_output.options.stripsPersonal ||
                std::ranges::all_of(m_cells[i], &std::string_view::empty))
                continue;
            const char mark = entry.type == ColumnType::Number ? m_text.dialect.decimalMark : '.';
            m_table.columns.push_back(
                {.name = nameWithUnit(names.contains(entry.name.toLower())
                                          ? Text::tr("original %1", entry.name)
                                          : entry.name,
                                      entry.unit),
                 .text = [this, i, rowOf, mark](std::size_t row) {
                     return decodeText(m_cells[i][rowOf(row)])
                         .replace("\"\"", "\"")
                         .replace(mark, '.');
                 }});
        }
    }

    Table& m_table;
    const Output& m_output;
    Survey m_survey;
    const TableUse& m_use;
    TableText m_text;
    std::vector<std::vector<std::string_view>> m_cells; ///< of the columns that hold no channel
    std::size_t m_rows = 0;
    std::vector<std::size_t> m_pointRows;
};

} // namespace

void writeAsTable(const Data& data, const Output& output, Progress& progress) {
    const bool isPlain = output.original == nullptr || output.options.plain ||
                         output.options.stripsPersonal || output.path == "-";
    // Any extension but these two says nothing of the separator.
    const bool keepsLayout = !isPlain && (output.extension() == output.original->extension() ||
                                          !QStringList{"csv", "tsv"}.contains(output.extension()));
    if (keepsLayout) {
        if (const auto columns = newColumnsOf(data, output, progress))
            return rewriteTable(*columns, output, progress);
        warnOfLost({Text::tr("layout and other columns, which no longer fit it")}, progress);
    } else if (!isPlain && output.metadata.others.contains(headerLinesName())) {
        warnOfLost({headerLinesName()}, progress);
    }
    withPlainTable(data, output, progress,
                   [&](const Table& table) { writeTable(table, output.path, progress); });
}

void withPlainTable(const Data& data, const Output& output, Progress& progress,
                    const std::function<void(const Table&)>& take) {
    Table table = dataTable(data, progress);
    std::optional<PlainTable> plain;
    if (output.table != nullptr)
        std::visit([&](const auto& held) { plain.emplace(table, output, progress).complete(held); },
                   data);
    if (const auto& kept = output.kept.samples)
        keepRows(table,
                 rowsWithin(*kept, plain && plain->ownRows
                                       ? output.before<Signal>().channels[0].readings[0].get()
                                       : nullptr));
    take(table);
}

std::optional<std::vector<NewCell>> newCellsOf(const Data& data, const Output& output,
                                               Progress& progress) {
    const auto columns = newColumnsOf(data, output, progress);
    if (!columns)
        return std::nullopt;
    const std::string_view text = output.table->bytes();
    Progress silent{progress.isCancelled};
    const TableText table(text, output.reading, silent);
    std::vector<const char*> lineEnds;
    for (const char& character : text)
        if (character == '\n')
            lineEnds.push_back(&character);
    std::vector<NewCell> cells;
    forEachRow(table.layout, silent, [&](const Fields& fields, std::size_t row) {
        for (const auto& [index, column] : *columns) {
            if (index >= fields.size() || row >= column.values.size() ||
                std::isnan(column.values[row]))
                continue;
            const std::size_t line =
                std::ranges::lower_bound(lineEnds, table.inText(fields[index]).data()) -
                lineEnds.begin();
            cells.push_back({line, table.isTurned() ? row + table.layout.firstLine - 1 : index,
                             column.values[row]});
        }
    });
    return cells;
}

} // namespace phasor
