// Format detection, every binary format, and the metadata of each.

#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "tests/fuzz/fuzz.h"

using namespace phasor;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    return fuzz::tryReading(
        bytes, size,
        [](const Input& input, const ReadOptions& options, Progress& progress) -> Data {
            parseExif(input.bytes());
            const Format& format = formatOf(input, options);
            Data data = format.read(input, options, progress);
            if (format.describe != nullptr)
                format.describe(input, options);
            return data;
        });
}
