#include "app/data/image.h"

#include "app/data/limits.h"
#include "app/data/progress.h"

#include <algorithm>
#include <atomic>
#include <cfloat>
#include <cmath>
#include <limits>

namespace phasor {
namespace {

/// Fewer rows than this do not repay a thread.
std::size_t rowGrain(const ImageInfo& info) {
    return 1 + (std::size_t{1} << 18) / std::max(info.width, 1);
}

/// Stores a row at every `step`-th sample and returns how many values were out of range.
template <class Value, class T>
std::size_t storeRow(const Value* row, T* out, std::size_t width, std::size_t step, double origin) {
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
            const Real shifted =
                static_cast<Real>(row[x]) + (static_cast<Real>(origin) - lowest + Real{0.5});
            clipped += (shifted < 0) | (shifted >= span + 1);
            const auto whole = static_cast<Whole>(std::min(span, std::max(Real{0}, shifted)));
            out[x * step] = static_cast<T>(whole + static_cast<Whole>(lowest));
        }
    }
    return clipped;
}

/// Tells whether a colour sample has the no-data value or is transparent.
template <class T>
struct HoleTest {
    explicit HoleTest(const ImageInfo& image)
        : alpha(image.hasAlpha() ? image.channels - 1 : 0), noData(image.noData.value_or(NAN)) {
        if (std::is_same_v<T, float> && std::abs(noData) < 3.41e38) // The tag's text is rounded.
            noData = static_cast<float>(std::clamp<double>(noData, -FLT_MAX, FLT_MAX));
    }

    bool operator()(const T* pixel, int channel) const {
        return pixel[channel] == noData || (alpha > 0 && pixel[alpha] == 0);
    }

    int alpha;
    double noData;
};

void markPlane(const Image& image, int page, int channel, std::span<float> plane) {
    std::fill_n(plane.data() + image.pixelsPerPage() -
                    static_cast<std::size_t>(image.barRows) * image.width,
                static_cast<std::size_t>(image.barRows) * image.width, NAN);
    if (image.noData || image.hasAlpha())
        withSampleType(image.type, [&]<class T>(T) {
            const HoleTest<T> isHole(image);
            const T* pixel = image.samples<T>(page).data();
            for (std::size_t i = 0; i < image.pixelsPerPage(); ++i, pixel += image.channels)
                plane[i] = isHole(pixel, channel) ? NAN : plane[i];
        });
}

/// The value next to `value`, on the side of `towards`.
template <class T>
T stepTowards(T value, double towards) {
    if constexpr (std::is_floating_point_v<T>)
        return std::nextafter(value, static_cast<T>(towards));
    else
        return static_cast<T>(value == std::numeric_limits<T>::lowest() ||
                                      (towards > value && value < std::numeric_limits<T>::max())
                                  ? value + 1
                                  : value - 1);
}

} // namespace

Image::Image(const ImageInfo& info) : ImageInfo(info), m_samples(new std::byte[byteCount()]) {}

Image Image::clone() const {
    Image copy(static_cast<const ImageInfo&>(*this));
    std::copy_n(m_samples.get(), byteCount(), copy.m_samples.get());
    return copy;
}

Image Image::part(const QRect& area, int page, int count) const {
    if (area == rectangle() && count == pages)
        return *this;
    ImageInfo info = *this;
    info.width = area.width();
    info.height = area.height();
    info.pages = count;
    if (count != pages)
        info.axes.clear();
    info.barRows =
        area.top() < height - barRows ? std::max(0, area.bottom() + 1 - (height - barRows)) : 0;
    Image kept(info);
    const std::size_t pixel = channels * bytesPerSample(type);
    std::byte* out = kept.m_samples.get();
    for (int own = page; own < page + count; ++own)
        for (std::size_t y = area.top(); y <= static_cast<std::size_t>(area.bottom()); ++y)
            out = std::copy_n(&bytes()[(pixelsPerPage() * own + y * width + area.left()) * pixel],
                              pixel * area.width(), out);
    return kept;
}

void Image::paste(const Image& piece, QPoint corner) {
    const std::size_t pixel = channels * bytesPerSample(type);
    const std::byte* from = piece.bytes().data();
    for (int page = 0; page < pages; ++page)
        for (std::size_t y = 0; y < static_cast<std::size_t>(piece.height);
             ++y, from += pixel * piece.width)
            std::copy_n(
                from, pixel * piece.width,
                &bytes()[pixel * (page * pixelsPerPage() + (corner.y() + y) * width + corner.x())]);
}

Image Image::as(SampleType wanted, std::size_t* clipped) const {
    if (wanted == type)
        return *this;
    ImageInfo info = *this;
    info.type = wanted;
    checkFreeMemory(static_cast<double>(byteCount()) / static_cast<double>(bytesPerSample(type)) *
                    static_cast<double>(bytesPerSample(wanted)));
    Image converted(info);
    const std::size_t length = static_cast<std::size_t>(width) * channels;
    std::atomic<std::size_t> outside = 0;
    parallelFor(static_cast<std::size_t>(height) * pages, rowGrain(*this),
                [&](std::size_t begin, std::size_t end) {
                    std::vector<double> row(length);
                    for (std::size_t y = begin; y < end; ++y) {
                        withSampleType(type, [&]<class T>(T) {
                            std::copy_n(samples<T>().data() + y * length, length, row.begin());
                        });
                        withSampleType(wanted, [&]<class T>(T) {
                            outside +=
                                storeRow(row.data(), converted.samples<T>().data() + y * length,
                                         length, 1, 0);
                        });
                    }
                });
    if (noData && !isFloating(wanted))
        converted.restoreHoles(*this);
    if (clipped != nullptr)
        *clipped += outside;
    return converted;
}

double Image::luma(int x, int y, int page) const {
    if (colourChannels() == 1)
        return value(x, y, 0, page);
    return lumaWeights[0] * value(x, y, 0, page) + lumaWeights[1] * value(x, y, 1, page) +
           lumaWeights[2] * value(x, y, 2, page);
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
        parallelForEach(height, rowGrain(*this), [&](std::size_t y) {
            const T* in = samples<T>(page).data() + y * columns * step + channel;
            float* out = plane.data() + y * columns;
            for (std::size_t x = 0; x < columns; ++x)
                out[x] = static_cast<float>(in[x * step] - origin);
        });
    });
    if (channel < colourChannels())
        markPlane(*this, page, channel, plane);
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
                    static_cast<float>(lumaWeights[0] * rgb[0] + lumaWeights[1] * rgb[1] +
                                       lumaWeights[2] * rgb[2] - origin);
            }
        });
    });
    for (int channel = 0; channel < 3; ++channel)
        markPlane(*this, page, channel, plane);
}

std::size_t Image::writePlane(int page, int channel, std::span<const float> plane, double origin) {
    const std::size_t columns = width;
    std::atomic<std::size_t> clipped = 0;
    withSampleType(type, [&]<class T>(T) {
        T* out = samples<T>(page).data() + channel;
        parallelForEach(height, rowGrain(*this), [&](std::size_t y) {
            clipped += storeRow(plane.data() + y * columns, out + y * columns * channels, columns,
                                channels, origin);
        });
    });
    return clipped;
}

void Image::markHoles(int page, int x, int y, int count, float* pixels) const {
    if (!noData && !hasAlpha() && y < height - barRows)
        return;
    withSampleType(type, [&]<class T>(T) {
        const HoleTest<T> isHole(*this);
        const int colours = colourChannels();
        const T* pixel = &samples<T>(page)[(static_cast<std::size_t>(y) * width + x) * channels];
        for (int i = 0; i < count; ++i, pixel += channels, pixels += channels)
            for (int channel = 0; channel < colours; ++channel)
                pixels[channel] =
                    y >= height - barRows || isHole(pixel, channel) ? NAN : pixels[channel];
    });
}

void Image::restoreHoles(const Image& before) {
    if (!before.mayHaveHoles())
        return;
    const std::size_t pixels = pixelsPerPage() * pages;
    const std::size_t barStart = static_cast<std::size_t>(height - barRows) * width;
    const int colours = colourChannels();
    withSampleType(before.type, [&]<class From>(From) {
        withSampleType(type, [&]<class T>(T) {
            const HoleTest<From> wasHole(before);
            const double marker = HoleTest<T>(*this).noData;
            const From* in = before.samples<From>().data();
            T* out = samples<T>().data();
            for (std::size_t i = 0; i < pixels; ++i, in += channels, out += channels)
                for (int c = 0; c < colours; ++c) {
                    const bool isHole = (barRows > 0 && i % pixelsPerPage() >= barStart) ||
                                        wasHole(in, c) || !std::isfinite(in[c]);
                    if constexpr (std::is_same_v<From, T>)
                        out[c] = isHole ? in[c] : out[c];
                    if (!isHole && out[c] == marker)
                        out[c] = stepTowards(out[c], in[c]);
                }
        });
    });
}

bool Image::hasHoleIn(int page, const QRect& area) const {
    if (area.bottom() >= height - barRows)
        return true;
    return mayHaveHoles() && withSampleType(type, [&]<class T>(T) {
               const HoleTest<T> isHole(*this);
               for (std::size_t y = area.top(); y <= static_cast<std::size_t>(area.bottom()); ++y)
                   for (int x = area.left(); x <= area.right(); ++x)
                       if (const T* pixel = &samples<T>(page)[(y * width + x) * channels];
                           isHole(pixel, 0) || !std::isfinite(*pixel))
                           return true;
               return false;
           });
}

} // namespace phasor
