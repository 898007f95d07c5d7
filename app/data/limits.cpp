#include "app/data/limits.h"

#include "app/data/bulk.h"
#include "app/data/error.h"
#include "app/data/numbers.h"
#include "gpu/platform/memory.h"

namespace phasor {
namespace {

QString byteSize(double bytes) {
    if (bytes < 1e6)
        return Text::tr("%1 bytes", roundedNumber(bytes));
    return bytes < 1e9 ? roundedNumber(bytes / 1e6) + " MB" : roundedNumber(bytes / 1e9) + " GB";
}

} // namespace

void checkPixelCount(double pixels) {
    if (pixels > maxPixels)
        throw Error("the image has %1 megapixels, over the limit of 500; crop or split it",
                    roundedNumber(pixels / 1e6));
}

void checkSampleCount(double samples) {
    if (samples > maxSamples)
        throw Error("there are %1 samples, over the limit of 2^30; split the recording",
                    roundedNumber(samples));
}

void checkPointCount(double points) {
    if (points > maxStrokePoints)
        throw Error("there are more points than the limit of 10 million; split the file");
}

void checkNesting(int depth) {
    if (depth > maxNesting)
        throw Error("it is nested deeper than the limit of %1 levels; ungroup or flatten it",
                    maxNesting);
}

void checkFreeMemory(double bytes) {
    constexpr double notWorthAsking = 32e6;
    if (bytes < notWorthAsking)
        return;
    waitForFrees();
    if (const double free = gpu::platform::freeMemory(); bytes > free)
        throw Error("reading it needs %1 of memory and only %2 is free; close other programs or "
                    "split the file",
                    byteSize(bytes), byteSize(free));
}

void checkFileHolds(double promisedBytes, std::size_t presentBytes) {
    if (promisedBytes > static_cast<double>(presentBytes))
        throw Error("the file is truncated or damaged: its header calls for %1 and it holds only "
                    "%2; copy or export it again",
                    byteSize(promisedBytes), byteSize(static_cast<double>(presentBytes)));
}

} // namespace phasor
