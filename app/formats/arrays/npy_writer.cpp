#include "app/data/limits.h"
#include "app/formats/arrays/npy_file.h"
#include "app/formats/images/pixels.h"
#include "app/formats/rounding.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/readings.h"

namespace phasor {
namespace {

/// Writes the original again. `change` is given a function that stores a number in it.
template <class Change>
void rewriteNpy(const Output& output, Progress& progress, const Change& change) {
    checkFreeMemory(static_cast<double>(output.original->bytes().size()));
    std::string copy(output.original->bytes());
    const NpyFile array(*output.original);
    std::size_t clipped = 0;
    change(array, [&](std::size_t index, double value) {
        clipped += array.store(index, value, copy.data());
    });
    AtomicFile file(output.path);
    file.write(std::as_bytes(std::span(copy)), progress);
    file.commit();
    warnOfClipping(clipped, progress);
}

void rewriteImageNpy(const Image& image, const Output& output, Progress& progress) {
    rewriteNpy(output, progress, [&](const NpyFile& array, const auto& store) {
        withSampleType(image.type, [&]<class T>(T) {
            const T* before = output.before<Image>().samples<T>().data();
            const T* after = image.samples<T>().data();
            for (std::size_t i = 0; i < array.numberCount(); ++i)
                if (after[i] != before[i] && !std::isnan(after[i]))
                    store(array.placeOf(i), after[i]);
        });
    });
}

void rewriteSignalNpy(const Signal& signal, const Output& output, Progress& progress) {
    rewriteNpy(output, progress, [&](const NpyFile& array, const auto& store) {
        const SeriesLayout layout(array);
        forEachReading(output.before<Signal>(), signal, [&](const NewReading& reading) {
            if (reading.isChanged)
                store(layout.startOf(reading.readings->column, reading.part) +
                          reading.cell * layout.step(),
                      reading.value);
        });
    });
}

void writeImageNpy(const Image& shown, const Output& output, Progress& progress) {
    const bool hasBands = shown.bands && !shown.bands->areInks;
    const Image& image = hasBands ? shown.bands->samples : shown;
    if (!hasBands)
        warnOfBands(shown, ".npy", progress);
    if (image.noData)
        progress.warn("%1 cannot hold a no-data value; TIFF can", ".npy");
    const QString& path = output.path;
    std::vector<std::size_t> shape;
    for (const StackAxis& axis : image.axes)
        shape.push_back(axis.size);
    if (image.pages > 1 && shape.empty())
        shape.push_back(image.pages);
    shape.push_back(image.height);
    shape.push_back(image.width);
    if (image.channels > 1)
        shape.push_back(image.channels);
    if (image.pixelSize)
        progress.warn("%1 cannot hold the pixel size; TIFF can", ".npy");
    AtomicFile file(path);
    writeNpyHeader(file, image.type, false, shape);
    file.write(image.bytes(), progress);
    file.commit();
}

void writeSignalNpy(const Signal& signal, const Output& output, Progress& progress) {
    // Audio and IQ samples are scaled to 1, so the integers they came from no longer hold them.
    const bool isScaled = signal.audioFormat != 0 || signal.isComplex();
    if (output.options.depth % WriteOptions::floatDepth != 0)
        throw UsageError("%1: an array of samples keeps its type, or becomes floats", output.path);
    const SampleType type = (isScaled || output.options.depth != 0 || output.options.removed) &&
                                    !isFloating(signal.storedType)
                                ? SampleType::Float32
                                : signal.storedType;
    std::vector<std::size_t> shape{signal.length()};
    if (signal.channels.size() > 1)
        shape.push_back(signal.channels.size());
    AtomicFile file(output.path);
    writeNpyHeader(file, type, signal.isComplex(), shape);
    std::size_t clipped = 0;
    withSampleType(type, [&]<class T>(T) {
        std::vector<T> stored;
        forEachInterleavedBlock(signal, progress, [&](std::span<const double> block) {
            stored.resize(block.size());
            for (std::size_t i = 0; i < block.size(); ++i)
                stored[i] = roundedTo<T>(block[i], clipped);
            file.write(std::as_bytes(std::span(stored)));
        });
    });
    file.commit();
    warnOfClipping(clipped, progress);
}

} // namespace

void writeNpyData(const Data& data, const Output& output, Progress& progress) {
    const bool keepsArray = output.original != nullptr &&
                            output.source->options.channels.isEmpty() &&
                            output.options.depth == 0 && !output.options.removed;
    if (const auto* image = std::get_if<Image>(&data))
        (keepsArray && image->rectangle() == output.before<Image>().rectangle()
             ? rewriteImageNpy
             : writeImageNpy)(*image, output, progress);
    else
        (keepsArray ? rewriteSignalNpy : writeSignalNpy)(std::get<Signal>(data), output, progress);
}

} // namespace phasor
