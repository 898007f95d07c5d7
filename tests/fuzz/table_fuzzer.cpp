// Encodings, delimited text, numbers, dates, headers and axes.

#include "app/formats/tables/table_reader.h"
#include "app/formats/text/encoding.h"
#include "tests/fuzz/fuzz.h"

using namespace phasor;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    return fuzz::tryReading(
        bytes, size, [](const Input& input, const ReadOptions& options, Progress& progress) {
            TableOutline outline;
            return readTable(Utf8Text(input.bytes()).view(), input, options, progress, &outline);
        });
}
