#pragma once

#include "app/data/sample_type.h"

#include <QByteArray>
#include <QString>

#include <memory>
#include <optional>
#include <span>

namespace phasor {

/// The physical size of a pixel, and the spacing of pages (0 when unknown).
struct PixelSize {
    double x = 1;
    double y = 1;
    double z = 0;
    QString unit; ///< "nm", "µm", "mm", "inch", ...
    bool operator==(const PixelSize&) const = default;
};

/// Everything about an image but its samples.
struct ImageInfo {
    int width = 0; ///< as shown, after any EXIF rotation
    int height = 0;
    int channels = 1; ///< grey, grey + alpha, RGB or RGBA; alpha is last and not premultiplied
    int pages = 1;
    SampleType type = SampleType::UInt8;
    std::optional<PixelSize> pixelSize;
    QByteArray iccProfile;

    bool hasAlpha() const { return channels == 2 || channels == 4; }
    int colourChannels() const { return hasAlpha() ? channels - 1 : channels; }
    std::size_t pixelsPerPage() const { return static_cast<std::size_t>(width) * height; }
};

/// Pixels in the file's own depth and value units, laid out [page][row][column][channel], top row
/// first. Copies share their samples: write only to an image that you made or cloned.
class Image : public ImageInfo {
public:
    Image() = default;
    /// Leaves the samples uninitialised.
    explicit Image(const ImageInfo& info);

    Image clone() const;

    std::span<const std::byte> bytes() const { return {m_samples.get(), byteCount()}; }
    std::span<std::byte> bytes() { return {m_samples.get(), byteCount()}; }

    /// One page's interleaved samples; T must match `type`.
    template <class T>
    std::span<const T> samples(int page = 0) const {
        const std::size_t count = pixelsPerPage() * channels;
        return {reinterpret_cast<const T*>(m_samples.get()) + count * page, count};
    }
    template <class T>
    std::span<T> samples(int page = 0) {
        const std::size_t count = pixelsPerPage() * channels;
        return {reinterpret_cast<T*>(m_samples.get()) + count * page, count};
    }

    double value(int x, int y, int channel = 0, int page = 0) const;

    // Planes of floats are relative to `origin`, so that a large offset costs them no digits.

    /// Converts one channel to float.
    void readPlane(int page, int channel, std::span<float> plane, double origin = 0) const;
    /// Rec. 601 luma for colour, the grey channel otherwise.
    void readLuma(int page, std::span<float> plane, double origin = 0) const;
    /// Rounds to the image's depth and returns how many samples were clipped.
    std::size_t writePlane(int page, int channel, std::span<const float> plane, double origin = 0);

private:
    std::size_t byteCount() const;

    std::shared_ptr<std::byte[]> m_samples;
};

} // namespace phasor
