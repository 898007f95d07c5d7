#include "app/formats/arrays/array_file.h"

#include "app/data/limits.h"
#include "app/formats/arrays/npy_file.h"
#include "app/report/table.h"
#include "gpu/transform.h"

namespace phasor {
namespace {

TableColumn partColumn(const NumberArray& array, const QString& name, std::size_t part) {
    const auto value = [&array, part](std::size_t row) {
        const std::size_t index = array.isComplex ? 2 * row + part : row;
        return std::visit([=](const auto& values) -> double { return values[index]; },
                          array.values);
    };
    return {name, value, !array.isDouble()};
}

Table elementTable(const NumberArray& array) {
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

NumberArray readNpy(const QString& path) {
    return namingErrors(path, [&] {
        const Input input = Input::open(path);
        const NpyFile file(input);
        const bool single = file.sampleType() == SampleType::Float32;
        const auto numbers = static_cast<double>(file.numberCount());
        checkSampleCount(numbers / (file.isComplex() ? 2 : 1));
        checkFreeMemory(numbers * (single ? 4 : 8));
        NumberArray array{file.shape(), file.isComplex()};
        if (single)
            file.copyTo(SampleType::Float32, array.values.emplace<0>(file.numberCount()).data());
        else
            file.copyTo(SampleType::Float64, array.values.emplace<1>(file.numberCount()).data());
        return array;
    });
}

void writeNpy(const NumberArray& array, const QString& path) {
    const auto bytes = std::visit(
        [](const auto& values) { return std::as_bytes(std::span(values)); }, array.values);
    AtomicFile file(path);
    writeNpyHeader(file, array.isDouble() ? SampleType::Float64 : SampleType::Float32,
                   array.isComplex, array.shape);
    file.write(bytes);
    file.commit();
}

bool isNpyPath(const QString& path) {
    return path.endsWith(".npy", Qt::CaseInsensitive);
}

void checkArrayWritable(const QString& path) {
    if (!isNpyPath(path) && path != "-" && !path.endsWith(".csv", Qt::CaseInsensitive) &&
        !path.endsWith(".tsv", Qt::CaseInsensitive))
        throw UsageError("%1: this array can be written as .npy, .csv or .tsv", path);
}

void writeArray(const NumberArray& array, const QString& path, const Progress& progress) {
    checkArrayWritable(path);
    if (isNpyPath(path))
        writeNpy(array, path);
    else
        writeTable(elementTable(array), path, progress);
}

} // namespace phasor
