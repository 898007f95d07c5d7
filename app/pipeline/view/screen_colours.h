#pragma once

#include "gpu/buffer.h"

#include <QByteArray>
#include <QString>

#include <memory>

namespace phasor::live {

/// Takes a finished picture from its file's colours to the screen's, which are taken to be sRGB.
class ScreenColours {
public:
    /// A profile that is missing, unreadable or as good as sRGB changes nothing, and costs nothing.
    explicit ScreenColours(const QByteArray& iccProfile);

    /// `pixels` are as a Picture holds them. A colour map, for grey ones, stands in for the
    /// profile.
    void apply(gpu::Buffer& pixels, std::size_t count, const QString& mapName) const;

private:
    std::shared_ptr<void> m_transform;
};

} // namespace phasor::live
