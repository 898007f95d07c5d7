// Format detection, .npy, PNM, SigMF archives, raw samples and EXIF.

#include "app/io/arrays/npy_data.h"
#include "app/io/format_detection.h"
#include "app/io/images/calibration.h"
#include "app/io/images/codecs.h"
#include "app/io/signals/sigmf.h"
#include "tests/fuzz/fuzz.h"

using namespace phasor;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    return fuzz::tryReading(
        bytes, size,
        [](const Input& input, const ReadOptions& options, Progress& progress) -> Data {
            parseExif(input.bytes());
            if (input.bytes().starts_with("ImageJ="))
                pixelSizeFromDescription(toQString(input.bytes()), 1, 1);
            switch (detectFormat(input.bytes(), {})) {
            case Format::Npy:
                return readNpyData(input, options, progress);
            case Format::Pnm:
                return readPnm(input, progress);
            case Format::Tar:
                return readSigmfArchive(input, progress);
            default:
                return Signal();
            }
        });
}
