#pragma once

#include "app/data/image.h"
#include "app/data/number_array.h"
#include "app/report/figure.h"
#include "app/report/table.h"

#include <QJsonObject>

#include <cmath>

namespace phasor {

/// One reading.
struct Quantity {
    const char* key = nullptr;   ///< in JSON and in tables; none keeps it to the window
    double value = std::nan(""); ///< NaN where it makes no sense
    QString label;               ///< none keeps it out of the window
    QString text;                ///< with its unit, or why there is none
    QString tip;
};

struct ChannelReadings {
    QString name;
    QString unit;
    std::vector<Quantity> quantities;
};

/// What a measurement gives. Each part may be absent, and is made only when it is asked for.
struct Report {
    std::vector<ChannelReadings> channels;
    std::function<Table()> table; ///< which may refer to the report
    std::function<Figure()> figure;
    std::optional<Table> findings;      ///< a few rows that sum up a long table
    std::function<NumberArray()> array; ///< where that is not the table's numbers
    std::function<QImage()> picture;    ///< where a PNG is not the figure
    SettingsRecord settings;            ///< how it was made
    std::optional<PixelSize> binSize;   ///< of the array, where that is a picture's spectrum
};

/// Its table or, failing that, a row of readings for each channel.
Table tableOf(const Report& report);
/// The readings under "channels", or else the rows of the findings or the table under `key`.
QJsonObject jsonOf(const Report& report, const QString& key);
/// The same, for a terminal.
QString plainText(const Report& report);

} // namespace phasor
