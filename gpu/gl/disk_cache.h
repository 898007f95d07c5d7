#pragma once

#include <optional>
#include <string>

namespace phasor::gpu::gl {

/// Small files in the user's cache folder that hold for one driver. It never fails: what cannot be
/// read or is damaged counts as missing, and what cannot be written is dropped.
class DiskCache {
public:
    /// Keeps nothing.
    DiskCache() = default;
    explicit DiskCache(std::string driver);

    std::optional<std::string> read(const std::string& key) const;
    void write(const std::string& key, const std::string& value) const;

private:
    std::string m_driver;
};

} // namespace phasor::gpu::gl
