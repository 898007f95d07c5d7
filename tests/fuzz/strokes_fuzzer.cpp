// SVG, InkML, gesture XML and stroke JSON.

#include "app/formats/text/text_reader.h"
#include "tests/fuzz/fuzz.h"

using namespace phasor;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    if (size == 0 || (bytes[0] != '<' && bytes[0] != '{' && bytes[0] != '['))
        return 0;
    return fuzz::tryReading(bytes, size,
                            [](const Input& input, const ReadOptions& options, Progress& progress) {
                                return readText(Input(QByteArrayView(input.bytes()).toByteArray(),
                                                      input.has("<") ? "a.xml" : "a.json"),
                                                options, progress);
                            });
}
