#include "app/io/arrays/npy_data.h"
#include "app/io/arrays/npy_file.h"
#include "app/io/atomic_file.h"
#include "app/io/rounding.h"
#include "app/io/signals/channels.h"

namespace phasor {

void writeImageNpy(const Image& image, const QString& path, Progress& progress) {
    std::vector<std::size_t> shape;
    if (image.pages > 1)
        shape.push_back(image.pages);
    shape.push_back(image.height);
    shape.push_back(image.width);
    if (image.channels > 1)
        shape.push_back(image.channels);
    if (image.pixelSize)
        progress.warn(Text::tr("%1 cannot hold the pixel size; TIFF can").arg(".npy"));
    AtomicFile file(path);
    writeNpyHeader(file, image.type, false, shape);
    file.write(image.bytes(), progress);
    file.commit();
}

void writeSignalNpy(const Signal& signal, const QString& path, Progress& progress) {
    // Audio and IQ samples are scaled to 1, so the integers they came from no longer hold them.
    const bool isScaled = signal.audioFormat != 0 || signal.isComplex();
    const SampleType type =
        isScaled && !isFloating(signal.storedType) ? SampleType::Float32 : signal.storedType;
    std::vector<std::size_t> shape{signal.length()};
    if (signal.channels.size() > 1)
        shape.push_back(signal.channels.size());

    AtomicFile file(path);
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

} // namespace phasor
