#include "app/analysis/arrays/operand.h"

#include "app/data/error.h"
#include "gpu/transform.h"

#include <algorithm>

namespace phasor {
namespace {

template <class Value>
NpyArray filledArray(const gpu::Shape& shape, bool complex, bool doubles, const Value& scalarAt) {
    NpyArray array{shape, complex};
    if (doubles)
        array.values = std::vector<double>();
    const auto fill = [&]<class Real>(std::vector<Real>& values) {
        values.resize(gpu::elementCount(shape) * (complex ? 2 : 1));
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = static_cast<Real>(scalarAt(i));
    };
    std::visit(fill, array.values);
    return array;
}

double scalarOf(const NpyArray& array, std::size_t index) {
    return std::visit([=](const auto& values) -> double { return values[index]; }, array.values);
}

std::vector<NpyArray> channelsOf(const Signal& signal, bool doubles) {
    std::vector<NpyArray> arrays;
    const bool complex = signal.isComplex();
    for (const Channel& channel : signal.channels)
        arrays.push_back(filledArray({signal.length()}, complex, doubles, [&](std::size_t i) {
            if (!complex)
                return channel.value(i);
            return i % 2 == 0 ? channel.value(i / 2) : channel.imaginary[i / 2];
        }));
    return arrays;
}

std::vector<NpyArray> channelsOf(const Image& image, bool doubles) {
    gpu::Shape shape{static_cast<std::size_t>(image.height), static_cast<std::size_t>(image.width)};
    if (image.pages > 1)
        shape.insert(shape.begin(), image.pages);
    std::vector<NpyArray> arrays;
    withSampleType(image.type, [&]<class T>(T) {
        const T* samples = image.samples<T>().data();
        for (int channel = 0; channel < image.colourChannels(); ++channel)
            arrays.push_back(filledArray(shape, false, doubles, [&](std::size_t i) {
                return samples[i * image.channels + channel];
            }));
    });
    return arrays;
}

Signal signalFrom(const std::vector<NpyArray>& arrays, Signal signal) {
    signal.channels.resize(arrays.size(), {.name = "value"});
    for (std::size_t c = 0; c < arrays.size(); ++c) {
        const NpyArray& array = arrays[c];
        Channel channel{signal.channels[c].name, signal.channels[c].unit};
        for (std::size_t i = 0; i < array.shape.front(); ++i) {
            const double value = scalarOf(array, array.isComplex ? 2 * i : i);
            channel.samples.push_back(static_cast<float>(value));
            if (array.isComplex)
                channel.imaginary.push_back(static_cast<float>(scalarOf(array, 2 * i + 1)));
            else if (array.isDouble())
                channel.exact.push_back(value);
        }
        signal.channels[c] = std::move(channel);
    }
    return signal;
}

bool fitsIn(const std::vector<NpyArray>& arrays, SampleType type) {
    return withSampleType(type, [&]<class T>(T) {
        for (const NpyArray& array : arrays)
            for (std::size_t i = 0, count = gpu::elementCount(array.shape); i < count; ++i)
                if (const double value = std::round(scalarOf(array, i));
                    value < std::numeric_limits<T>::lowest() ||
                    value > std::numeric_limits<T>::max())
                    return false;
        return true;
    });
}

Image imageFrom(const std::vector<NpyArray>& arrays, const Image* origin, bool keepDepth) {
    const gpu::Shape& shape = arrays.front().shape;
    ImageInfo info = origin ? static_cast<const ImageInfo&>(*origin) : ImageInfo();
    info.width = static_cast<int>(shape.back());
    info.height = static_cast<int>(shape[shape.size() - 2]);
    info.pages = shape.size() > 2 ? static_cast<int>(shape.front()) : 1;
    const bool doubles = origin ? outgrowsFloats(origin->type) : arrays.front().isDouble();
    if (!origin || !keepDepth || !fitsIn(arrays, info.type))
        info.type = doubles ? SampleType::Float64 : SampleType::Float32;
    const bool keepsAlpha = origin && origin->hasAlpha() && info.type == origin->type &&
                            info.width == origin->width && info.height == origin->height &&
                            info.pages == origin->pages;
    info.channels = static_cast<int>(arrays.size()) + (keepsAlpha ? 1 : 0);

    Image image = keepsAlpha ? origin->clone() : Image(info);
    withSampleType(info.type, [&]<class T>(T) {
        T* samples = image.samples<T>().data();
        for (std::size_t c = 0; c < arrays.size(); ++c)
            for (std::size_t i = 0, count = gpu::elementCount(shape); i < count; ++i) {
                const double value = scalarOf(arrays[c], i);
                samples[i * info.channels + c] =
                    static_cast<T>(std::is_integral_v<T> ? std::round(value) : value);
            }
    });
    return image;
}

} // namespace

Operand operandOf(Data data, bool doubles) {
    if (kindOf(data) == Kind::Strokes)
        throw Error(Text::tr("this was read as strokes, which cannot be convolved; add --as signal "
                             "or --as image"));
    std::vector<NpyArray> channels = kindOf(data) == Kind::Signal
                                         ? channelsOf(std::get<Signal>(data), doubles)
                                         : channelsOf(std::get<Image>(data), doubles);
    return {std::move(channels), std::move(data)};
}

NpyArray joinChannels(Operand operand) {
    const std::size_t count = operand.channels.size();
    NpyArray& first = operand.channels.front();
    if (count == 1)
        return std::move(first);
    gpu::Shape shape = first.shape;
    shape.push_back(count);
    const std::size_t parts = first.isComplex ? 2 : 1;
    return filledArray(shape, first.isComplex, first.isDouble(), [&](std::size_t i) {
        return scalarOf(operand.channels[i / parts % count], i / parts / count * parts + i % parts);
    });
}

Data dataOf(const Operand& operand, bool keepDepth) {
    const Data* origin = operand.origin ? &*operand.origin : nullptr;
    const NpyArray& first = operand.channels.front();
    if (first.shape.size() == 1)
        return signalFrom(operand.channels, origin ? std::get<Signal>(*origin) : Signal());
    if (first.isComplex)
        throw Error(Text::tr("the result is complex, which no image can hold; write .npy"));
    return imageFrom(operand.channels, std::get_if<Image>(origin), keepDepth);
}

} // namespace phasor
