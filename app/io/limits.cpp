#include "app/io/limits.h"

#include "app/data/error.h"
#include "app/data/numbers.h"

#include <QFile>
#include <QRegularExpression>

#include <algorithm>
#include <limits>

namespace phasor {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The number that follows `key` at the start of a line of a kernel's status file.
std::optional<double> statusNumber(const char* path, const QString& key) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QRegularExpression line('^' + key + R"(\s*(\d+))", QRegularExpression::MultilineOption);
    return parseNumber(line.match(QString::fromLatin1(file.readAll())).captured(1));
}

/// The least that the system, a container and `ulimit -v` allow; unlimited where none says.
double freeMemory() {
    const double system =
        1024 * (statusNumber("/proc/meminfo", "MemAvailable:").value_or(unlimited) +
                statusNumber("/proc/meminfo", "SwapFree:").value_or(0));
    const double container = statusNumber("/sys/fs/cgroup/memory.max", "").value_or(unlimited) -
                             statusNumber("/sys/fs/cgroup/memory.stat", "anon ").value_or(0);
    const double process =
        statusNumber("/proc/self/limits", "Max address space").value_or(unlimited) -
        1024 * statusNumber("/proc/self/status", "VmSize:").value_or(0);
    return std::max(0.0, std::min({system, container, process}));
}

QString byteSize(double bytes) {
    if (bytes < 1e6)
        return Text::tr("%1 bytes").arg(roundedNumber(bytes));
    return bytes < 1e9 ? roundedNumber(bytes / 1e6) + " MB" : roundedNumber(bytes / 1e9) + " GB";
}

} // namespace

void checkPixelCount(double pixels) {
    if (pixels > maxPixels)
        throw Error(Text::tr("the image has %1 megapixels, over the limit of 500; crop or split it")
                        .arg(roundedNumber(pixels / 1e6)));
}

void checkSampleCount(double samples) {
    if (samples > maxSamples)
        throw Error(Text::tr("there are %1 samples, over the limit of 2^30; split the recording")
                        .arg(roundedNumber(samples)));
}

void checkPointCount(double points) {
    if (points > maxStrokePoints)
        throw Error(Text::tr("there are more points than the limit of 10 million; split the file"));
}

void checkNesting(int depth) {
    if (depth > maxNesting)
        throw Error(
            Text::tr("it is nested deeper than the limit of %1 levels; ungroup or flatten it")
                .arg(maxNesting));
}

void checkFreeMemory(double bytes) {
    constexpr double notWorthAsking = 32e6;
    if (bytes < notWorthAsking)
        return;
    if (const double free = freeMemory(); bytes > free)
        throw Error(Text::tr("reading it needs %1 of memory and only %2 is free; close other "
                             "programs or split the file")
                        .arg(byteSize(bytes), byteSize(free)));
}

void checkFileHolds(double promisedBytes, std::size_t presentBytes) {
    if (promisedBytes > static_cast<double>(presentBytes))
        throw Error(Text::tr("the file is truncated or damaged: its header calls for %1 and it "
                             "holds only %2; copy or export it again")
                        .arg(byteSize(promisedBytes), byteSize(static_cast<double>(presentBytes))));
}

} // namespace phasor
