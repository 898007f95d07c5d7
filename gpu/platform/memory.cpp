#include "gpu/platform/memory.h"

#include <QFile>
#include <QRegularExpression>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#ifdef Q_OS_UNIX
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace phasor::gpu::platform {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The number that follows `key` at the start of a line of a kernel's status file.
std::optional<double> statusNumber(const char* path, const QString& key) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QRegularExpression line('^' + key + R"(\s*(\d+))", QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = line.match(QString::fromLatin1(file.readAll()));
    return match.hasMatch() ? std::optional(match.captured(1).toDouble()) : std::nullopt;
}

} // namespace

void preferHugePages([[maybe_unused]] void* buffer, [[maybe_unused]] std::size_t bytes) {
#ifdef Q_OS_LINUX
    if (deservesHugePages(bytes) &&
        std::align(hugePageBytes, hugePageBytes, buffer, bytes) != nullptr)
        madvise(buffer, bytes / hugePageBytes * hugePageBytes, MADV_HUGEPAGE);
#endif
}

void releaseMappedPages([[maybe_unused]] const void* part, [[maybe_unused]] std::size_t bytes) {
#ifdef Q_OS_UNIX
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(part) % page;
    madvise(static_cast<char*>(const_cast<void*>(part)) - lead, (lead + bytes) / page * page,
            MADV_DONTNEED);
#endif
}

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

} // namespace phasor::gpu::platform
