#pragma once

#include "app/data/sample_type.h"

#include <QByteArray>
#include <QRect>
#include <QString>
#include <QStringList>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace phasor {

/// Rec. 601's shares of red, green and blue.
constexpr std::array<double, 3> lumaWeights{0.299, 0.587, 0.114};

/// The physical size of a pixel, and the spacing of pages (0 when unknown).
struct PixelSize {
    double x = 1;
    double y = 1;
    double z = 0;
    QString unit; ///< "nm", "µm", "mm", "inch", ...
    bool operator==(const PixelSize&) const = default;
};

/// One of the axes along which the pages of a stack lie.
struct StackAxis {
    char name = 'Z'; ///< 'C' for channels, 'Z', 'T', or 'S' for separate series
    int size = 1;
    double step = 0; ///< between pages, in `unit`; 0 when unknown
    QString unit;
    QStringList labels; ///< one for each page, or none

    bool operator==(const StackAxis&) const = default;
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
    std::vector<StackAxis> axes;  ///< the slowest first; none for plain pages, which count as Z
    std::optional<double> noData; ///< the value that stands for a hole
    std::optional<double> white;  ///< where the samples use only part of their type's range
    QString valueUnit;
    int barRows = 0; ///< at the foot: an instrument's data bar, which counts as a hole but is shown

    bool hasAlpha() const { return channels == 2 || channels == 4; }
    int colourChannels() const { return hasAlpha() ? channels - 1 : channels; }
    /// Samples that are not finite, have the no-data value or are transparent are holes.
    bool mayHaveHoles() const { return isFloating(type) || declaresHoles(); }
    bool declaresHoles() const { return noData || hasAlpha() || barRows > 0; }
    std::size_t pixelsPerPage() const { return static_cast<std::size_t>(width) * height; }
};

struct Bands;

/// Pixels in the file's own depth and value units, laid out [page][row][column][channel], top row
/// first. Copies share their samples: write only to an image that you made or cloned.
class Image : public ImageInfo {
public:
    Image() = default;
    /// Leaves the samples uninitialised.
    explicit Image(const ImageInfo& info);

    Image clone() const;
    /// The pixels in `area`, which must be inside the image, of `count` pages from `page` on.
    Image part(const QRect& area, int page, int count = 1) const;
    /// Puts back what part() gave for all the pages.
    void paste(const Image& piece, QPoint corner);
    /// The same values, rounded where they must be. Adds those that are out of range to `clipped`.
    Image as(SampleType wanted, std::size_t* clipped = nullptr) const;
    QRect rectangle() const { return {0, 0, width, height}; }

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
    double luma(int x, int y, int page = 0) const;

    // Planes of floats are relative to `origin`, so that a large offset costs them no digits.

    /// Converts one channel to float. Here and in readLuma(), holes become NaN.
    void readPlane(int page, int channel, std::span<float> plane, double origin = 0) const;
    /// Luma for colour, the grey channel otherwise.
    void readLuma(int page, std::span<float> plane, double origin = 0) const;
    /// Rounds to the image's depth and returns how many samples were clipped.
    std::size_t writePlane(int page, int channel, std::span<const float> plane, double origin = 0);

    /// Makes the holes NaN among `count` interleaved pixels that were read from (x, y) on.
    void markHoles(int page, int x, int y, int count, float* pixels) const;
    bool hasHoleIn(int page, const QRect& area) const;
    /// Gives back the holes of `before`, which has the same size, and makes sure of no others.
    void restoreHoles(const Image& before);

    /// The file's own channels, where this image only shows them. What is made from it has none.
    std::shared_ptr<const Bands> bands;

private:
    std::size_t byteCount() const;

    std::shared_ptr<std::byte[]> m_samples;
};

/// Channels that are more than red, green, blue and alpha: four inks, or colours and further bands.
struct Bands {
    Image samples; ///< with any number of channels
    bool areInks = false;
    int alpha = -1; ///< which of them is that
};

} // namespace phasor
