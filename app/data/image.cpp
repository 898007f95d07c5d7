#include "app/data/image.h"

#include "app/data/parallel.h"

#include <algorithm>
#include <atomic>
#include <limits>

namespace phasor {
namespace {

/// Fewer rows than this do not repay a thread.
std::size_t rowGrain(const ImageInfo& info) {
    return 1 + (std::size_t{1} << 18) / std::max(info.width, 1);
}

/// Stores a row at every `step`-th sample and returns how many values were out of range.
template <class T>
std::size_t storeRow(const float* row, T* out, std::size_t width, std::size_t step, double origin) {
    std::size_t clipped = 0;
    if constexpr (std::is_floating_point_v<T>) {
        for (std::size_t x = 0; x < width; ++x)
            out[x * step] = static_cast<T>(row[x] + origin);
    } else {
        // Shifted to start at zero, so that truncation rounds and the loop vectorises.
        using Real = std::conditional_t<sizeof(T) < 4, float, double>;
        using Whole = std::conditional_t<sizeof(T) < 4, std::int32_t, std::int64_t>;
        constexpr auto lowest = static_cast<Real>(std::numeric_limits<T>::lowest());
        constexpr Real span = static_cast<Real>(std::numeric_limits<T>::max()) - lowest;
        for (std::size_t x = 0; x < width; ++x) {
            const Real shifted = row[x] + (static_cast<Real>(origin) - lowest + Real{0.5});
            clipped += (shifted < 0) | (shifted >= span + 1);
            const auto whole = static_cast<Whole>(std::min(span, std::max(Real{0}, shifted)));
            out[x * step] = static_cast<T>(whole + static_cast<Whole>(lowest));
        }
    }
    return clipped;
}

} // namespace

Image::Image(const ImageInfo& info) : ImageInfo(info), m_samples(new std::byte[byteCount()]) {}

Image Image::clone() const {
    Image copy(static_cast<const ImageInfo&>(*this));
    std::copy_n(m_samples.get(), byteCount(), copy.m_samples.get());
    return copy;
}

std::size_t Image::byteCount() const {
    return pixelsPerPage() * pages * channels * bytesPerSample(type);
}

double Image::value(int x, int y, int channel, int page) const {
    const std::size_t index = (static_cast<std::size_t>(y) * width + x) * channels + channel;
    return withSampleType(type, [&]<class T>(T) -> double { return samples<T>(page)[index]; });
}

void Image::readPlane(int page, int channel, std::span<float> plane, double origin) const {
    const std::size_t columns = width;
    const std::size_t step = channels;
    withSampleType(type, [&]<class T>(T) {
        parallelFor(height, rowGrain(*this), [&](std::size_t begin, std::size_t end) {
            for (std::size_t y = begin; y < end; ++y) {
                const T* in = samples<T>(page).data() + y * columns * step + channel;
                float* out = plane.data() + y * columns;
                for (std::size_t x = 0; x < columns; ++x)
                    out[x] = static_cast<float>(in[x * step] - origin);
            }
        });
    });
}

void Image::readLuma(int page, std::span<float> plane, double origin) const {
    if (colourChannels() == 1) {
        readPlane(page, 0, plane, origin);
        return;
    }
    withSampleType(type, [&]<class T>(T) {
        const T* in = samples<T>(page).data();
        parallelFor(height, rowGrain(*this), [&](std::size_t begin, std::size_t end) {
            for (std::size_t pixel = begin * width; pixel < end * width; ++pixel) {
                const T* rgb = in + pixel * channels;
                plane[pixel] =
                    static_cast<float>(0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2] - origin);
            }
        });
    });
}

std::size_t Image::writePlane(int page, int channel, std::span<const float> plane, double origin) {
    const std::size_t columns = width;
    std::atomic<std::size_t> clipped = 0;
    withSampleType(type, [&]<class T>(T) {
        T* out = samples<T>(page).data() + channel;
        parallelFor(height, rowGrain(*this), [&](std::size_t begin, std::size_t end) {
            for (std::size_t y = begin; y < end; ++y)
                clipped += storeRow(plane.data() + y * columns, out + y * columns * channels,
                                    columns, channels, origin);
        });
    });
    return clipped;
}

} // namespace phasor
