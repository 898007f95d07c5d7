#include "app/io/npy.h"

#include "app/io/arrays/npy_file.h"
#include "app/io/atomic_file.h"
#include "app/io/limits.h"

namespace phasor {
namespace {

void writeElements(std::span<const std::byte> bytes, SampleType type, bool complex,
                   const std::vector<std::size_t>& shape, const QString& path) {
    AtomicFile file(path);
    writeNpyHeader(file, type, complex, shape);
    file.write(bytes);
    file.commit();
}

} // namespace

NpyArray readNpy(const QString& path) {
    return namingErrors(path, [&] {
        const Input input = Input::open(path);
        const NpyFile file(input);
        const bool single = file.sampleType() == SampleType::Float32;
        const auto numbers = static_cast<double>(file.numberCount());
        checkSampleCount(numbers / (file.isComplex() ? 2 : 1));
        checkFreeMemory(numbers * (single ? 4 : 8));
        NpyArray array{file.shape(), file.isComplex()};
        if (single)
            file.copyTo(SampleType::Float32, array.values.emplace<0>(file.numberCount()).data());
        else
            file.copyTo(SampleType::Float64, array.values.emplace<1>(file.numberCount()).data());
        return array;
    });
}

void writeNpy(const NpyArray& array, const QString& path) {
    const auto bytes = std::visit(
        [](const auto& values) { return std::as_bytes(std::span(values)); }, array.values);
    writeElements(bytes, array.isDouble() ? SampleType::Float64 : SampleType::Float32,
                  array.isComplex, array.shape, path);
}

void writeNpy(std::span<const float> values, const std::vector<std::size_t>& shape,
              const QString& path) {
    writeElements(std::as_bytes(values), SampleType::Float32, false, shape, path);
}

void writeNpy(std::span<const double> values, const std::vector<std::size_t>& shape,
              const QString& path) {
    writeElements(std::as_bytes(values), SampleType::Float64, false, shape, path);
}

void writeNpy(std::span<const std::complex<float>> values, const std::vector<std::size_t>& shape,
              const QString& path) {
    writeElements(std::as_bytes(values), SampleType::Float32, true, shape, path);
}

void writeNpy(std::span<const std::complex<double>> values, const std::vector<std::size_t>& shape,
              const QString& path) {
    writeElements(std::as_bytes(values), SampleType::Float64, true, shape, path);
}

} // namespace phasor
