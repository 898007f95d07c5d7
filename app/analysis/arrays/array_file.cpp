#include "app/analysis/arrays/array_file.h"

#include "app/io/table_writer.h"
#include "gpu/transform.h"

#include <algorithm>

namespace phasor {
namespace {

TableColumn partColumn(const NpyArray& array, const QString& name, std::size_t part) {
    const auto value = [&array, part](std::size_t row) {
        const std::size_t index = array.isComplex ? 2 * row + part : row;
        return std::visit([=](const auto& values) -> double { return values[index]; },
                          array.values);
    };
    return {name, value, !array.isDouble()};
}

Table elementTable(const NpyArray& array) {
    Table table{.rows = gpu::elementCount(array.shape)};
    std::size_t stride = table.rows;
    for (const std::size_t length : array.shape) {
        stride /= length;
        const auto index = [=](std::size_t row) -> double {
            const std::size_t place = row / stride % length;
            return place;
        };
        table.columns.push_back(
            {array.shape.size() == 1 ? "index" : QString("index%1").arg(table.columns.size()),
             index});
    }
    table.columns.push_back(partColumn(array, array.isComplex ? "real" : "value", 0));
    if (array.isComplex)
        table.columns.push_back(partColumn(array, "imaginary", 1));
    return table;
}

} // namespace

bool isNpyPath(const QString& path) {
    return path.endsWith(".npy", Qt::CaseInsensitive);
}

void checkArrayWritable(const QString& path) {
    if (!isNpyPath(path) && path != "-" && !path.endsWith(".csv", Qt::CaseInsensitive) &&
        !path.endsWith(".tsv", Qt::CaseInsensitive))
        throw UsageError(Text::tr("%1: this array can be written as .npy, .csv or .tsv").arg(path));
}

void writeArray(const NpyArray& array, const QString& path, const Progress& progress) {
    checkArrayWritable(path);
    if (isNpyPath(path))
        writeNpy(array, path);
    else
        writeTable(elementTable(array), path, progress);
}

void makeComplex(NpyArray& array) {
    if (std::exchange(array.isComplex, true))
        return;
    const auto widen = []<class Real>(std::vector<Real>& values) {
        std::vector<Real> pairs(2 * values.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            pairs[2 * i] = values[i];
        values = std::move(pairs);
    };
    std::visit(widen, array.values);
}

bool isFinite(const NpyArray& array) {
    const auto allFinite = [](const auto& values) {
        return std::all_of(values.begin(), values.end(), [](auto v) { return std::isfinite(v); });
    };
    return std::visit(allFinite, array.values);
}

} // namespace phasor
