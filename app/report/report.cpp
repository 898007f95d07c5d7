#include "app/report/report.h"

#include "app/data/numbers.h"

#include <QJsonArray>

namespace phasor {

Table tableOf(const Report& report) {
    if (report.table) {
        Table table = report.table();
        table.settings = report.settings;
        return table;
    }
    const std::vector<ChannelReadings>& channels = report.channels;
    Table table{.settings = report.settings, .rows = channels.size()};
    table.columns = {{.name = "channel",
                      .text = [&](std::size_t row) { return channels[row].name; },
                      .key = "name"},
                     {.name = "unit",
                      .text = [&](std::size_t row) { return channels[row].unit; },
                      .key = "unit"}};
    for (const Quantity& quantity : channels.at(0).quantities)
        if (const char* key = quantity.key)
            table.columns.push_back(
                {key,
                 [&channels, key](std::size_t row) {
                     return std::ranges::find(channels[row].quantities, key, &Quantity::key)->value;
                 },
                 false,
                 {},
                 key});
    return table;
}

QJsonObject jsonOf(const Report& report, const QString& key) {
    const Table table = report.findings ? *report.findings : tableOf(report);
    QJsonArray rows;
    for (std::size_t row = 0; row < table.rows; ++row) {
        QJsonObject object;
        for (const TableColumn& column : table.columns)
            if (column.key != nullptr)
                object[column.key] = column.text                     ? QJsonValue(column.text(row))
                                     : std::isnan(column.value(row)) ? QJsonValue()
                                                                     : column.value(row);
        rows.append(object);
    }
    return {{report.table ? key : "channels", rows}};
}

QString plainText(const Report& report) {
    QStringList lines;
    for (const ChannelReadings& channel : report.channels) {
        lines << nameWithUnit(channel.name, channel.unit);
        for (const Quantity& one : channel.quantities)
            if (one.key != nullptr && !std::isnan(one.value))
                lines << "  " + QString(one.key).leftJustified(14) +
                             roundedNumber(one.value, qstrcmp(one.key, "mean") == 0 ? 12 : 7);
    }
    const Table table = report.findings ? *report.findings
                        : report.table  ? report.table()
                                        : Table();
    for (std::size_t line = 0; report.table && line <= table.rows; ++line) {
        QString text;
        for (const TableColumn& column : table.columns)
            text +=
                (line == 0 ? column.name : cellText(column, line - 1, 7)).leftJustified(19) + ' ';
        lines << text.trimmed();
    }
    return lines.join('\n');
}

} // namespace phasor
