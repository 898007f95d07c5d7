#include "app/io/csv_export.h"

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

TableColumn axisColumn(const Signal& signal) {
    if (!signal.rate)
        return {"sample", [](std::size_t row) { return static_cast<double>(row); }};
    // Rounded to 15 digits, which hides the noise of the sum unless the step needs them all.
    const double rate = *signal.rate;
    const double largest = std::abs(signal.start) + static_cast<double>(signal.length()) / rate;
    const double digits = std::pow(10.0, 14 - std::floor(std::log10(largest)));
    const bool tidy = digits > 100 * rate && digits >= 1 && digits <= 1e22;
    return {nameWithUnit(signal.axisUnit == "s" ? "time" : "position", signal.axisUnit),
            [=, start = signal.start](std::size_t row) {
                const double position = start + static_cast<double>(row) / rate;
                return tidy ? std::rint(position * digits) / digits : position;
            }};
}

Table dataTable(const Signal& signal, Progress&) {
    Table table{.columns = {axisColumn(signal)}, .rows = signal.length()};
    for (const Channel& channel : signal.channels) {
        const QString suffix = signal.isComplex() ? " real" : "";
        table.columns.push_back({nameWithUnit(channel.name + suffix, channel.unit),
                                 [&channel](std::size_t row) { return channel.value(row); },
                                 channel.exact.empty() && channel.offset == 0 &&
                                     signal.storedType != SampleType::Int32});
        if (signal.isComplex())
            table.columns.push_back(
                TableColumn::of(nameWithUnit(channel.name + " imaginary", channel.unit),
                                std::span<const float>(channel.imaginary)));
    }
    return table;
}

Table dataTable(const Image& image, Progress& progress) {
    if (image.channels > 1 || image.pages > 1)
        progress.warn(
            Text::tr("CSV holds one grey page, so the first page's brightness was written"));
    Table table{.rows = static_cast<std::size_t>(image.height), .hasHeader = false};
    for (int x = 0; x < image.width; ++x)
        table.columns.push_back({{},
                                 [&image, x](std::size_t row) {
                                     const int y = static_cast<int>(row);
                                     if (image.colourChannels() == 1)
                                         return image.value(x, y);
                                     return 0.299 * image.value(x, y, 0) +
                                            0.587 * image.value(x, y, 1) +
                                            0.114 * image.value(x, y, 2);
                                 },
                                 image.type == SampleType::Float32 || image.colourChannels() > 1});
    return table;
}

Table dataTable(const Strokes& drawing, Progress&) {
    const std::vector<Stroke>& strokes = drawing.strokes;
    const auto firstRows = std::make_shared<std::vector<std::size_t>>();
    Table table;
    for (const Stroke& stroke : strokes) {
        firstRows->push_back(table.rows);
        table.rows += stroke.points.size();
    }
    const auto add = [&](const QString& name, auto valueAt) {
        table.columns.push_back(
            {name, [&strokes, firstRows, valueAt](std::size_t row) -> double {
                 const auto first = std::upper_bound(firstRows->begin(), firstRows->end(), row) - 1;
                 const std::size_t index = first - firstRows->begin();
                 return valueAt(strokes[index], row - *first, index);
             }});
    };
    const auto any = [&](auto holds) { return std::any_of(strokes.begin(), strokes.end(), holds); };
    using Index = std::size_t;
    add("stroke", [](const Stroke&, Index, Index index) { return static_cast<double>(index); });
    add("x", [](const Stroke& stroke, Index i, Index) { return stroke.points[i].real(); });
    add("y", [](const Stroke& stroke, Index i, Index) { return stroke.points[i].imag(); });
    if (any([](const Stroke& stroke) { return !stroke.pressure.empty(); }))
        add("pressure", [](const Stroke& stroke, Index i, Index) {
            return stroke.pressure.empty() ? NAN : stroke.pressure[i];
        });
    if (any([](const Stroke& stroke) { return !stroke.time.empty(); }))
        add(nameWithUnit("time", drawing.timeUnit), [](const Stroke& stroke, Index i, Index) {
            return stroke.time.empty() ? NAN : stroke.time[i];
        });
    if (any([](const Stroke& stroke) { return stroke.drawing != 0; }))
        add("drawing", [](const Stroke& stroke, Index, Index) { return stroke.drawing; });
    if (any([](const Stroke& stroke) { return stroke.closed != looksClosed(stroke.points); }))
        add("closed", [](const Stroke& stroke, Index, Index) { return stroke.closed ? 1 : 0; });
    return table;
}

} // namespace

Table tableOf(const Data& data, Progress& progress) {
    return std::visit([&](const auto& content) { return dataTable(content, progress); }, data);
}

} // namespace phasor
