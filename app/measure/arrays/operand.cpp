#include "app/measure/arrays/operand.h"

#include "app/data/numbers.h"

#include <algorithm>

namespace phasor {
namespace {

template <class Value>
NumberArray filledArray(const gpu::Shape& shape, bool complex, bool doubles,
                        const Value& scalarAt) {
    NumberArray array{shape, complex};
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

double scalarOf(const NumberArray& array, std::size_t index) {
    return std::visit([=](const auto& values) -> double { return values[index]; }, array.values);
}

std::vector<NumberArray> channelsOf(const Signal& signal, bool doubles) {
    std::vector<NumberArray> arrays;
    const bool complex = signal.isComplex();
    for (const Channel& channel : signal.channels)
        arrays.push_back(filledArray({signal.length()}, complex, doubles, [&](std::size_t i) {
            if (!complex)
                return channel.value(i);
            return i % 2 == 0 ? channel.value(i / 2) : channel.imaginary[i / 2];
        }));
    return arrays;
}

std::vector<NumberArray> channelsOf(const Image& image, bool doubles) {
    gpu::Shape shape{static_cast<std::size_t>(image.height), static_cast<std::size_t>(image.width)};
    if (image.pages > 1)
        shape.insert(shape.begin(), image.pages);
    std::vector<NumberArray> arrays;
    withSampleType(image.type, [&]<class T>(T) {
        const T* samples = image.samples<T>().data();
        for (int channel = 0; channel < image.colourChannels(); ++channel)
            arrays.push_back(filledArray(shape, false, doubles, [&](std::size_t i) {
                return samples[i * image.channels + channel];
            }));
    });
    return arrays;
}

Signal signalFrom(const std::vector<NumberArray>& arrays, Signal signal) {
    signal.channels.resize(arrays.size(), {.name = "value"});
    for (std::size_t c = 0; c < arrays.size(); ++c) {
        const NumberArray& array = arrays[c];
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

bool fitsIn(const std::vector<NumberArray>& arrays, SampleType type) {
    return withSampleType(type, [&]<class T>(T) {
        for (const NumberArray& array : arrays)
            for (std::size_t i = 0, count = gpu::elementCount(array.shape); i < count; ++i)
                if (const double value = std::round(scalarOf(array, i));
                    value < std::numeric_limits<T>::lowest() ||
                    value > std::numeric_limits<T>::max())
                    return false;
        return true;
    });
}

Image imageFrom(const std::vector<NumberArray>& arrays, const Image* origin, bool keepDepth) {
    const gpu::Shape& shape = arrays.front().shape;
    ImageInfo info = origin ? static_cast<const ImageInfo&>(*origin) : ImageInfo();
    info.width = static_cast<int>(shape.back());
    info.height = static_cast<int>(shape[shape.size() - 2]);
    info.pages = shape.size() > 2 ? static_cast<int>(shape.front()) : 1;
    if (origin != nullptr && info.pages != origin->pages)
        info.axes.clear();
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

template <class Value, class Real>
gpu::Array<Value> converted(NumberArray array) {
    if constexpr (!std::is_same_v<Value, Real>)
        makeComplex(array);
    gpu::Array<Value> result{std::vector<Value>(gpu::elementCount(array.shape)), array.shape};
    const auto copy = [&](const auto& values) {
        std::copy(values.begin(), values.end(), reinterpret_cast<Real*>(result.values.data()));
    };
    std::visit(copy, array.values);
    return result;
}

template <class Value, class Real>
NumberArray combineAs(NumberArray a, const NumberArray& b, Combination combination,
                      gpu::ConvolutionMode mode, gpu::Device& device) {
    const auto combine =
        combination == Combination::Convolve ? gpu::convolve<Value> : gpu::correlate<Value>;
    const gpu::Array<Value> result =
        combine(device, converted<Value, Real>(std::move(a)), converted<Value, Real>(b), mode);
    const auto* first = reinterpret_cast<const Real*>(result.values.data());
    constexpr bool complex = !std::is_same_v<Value, Real>;
    return {result.shape, complex,
            std::vector<Real>(first, first + result.values.size() * (complex ? 2 : 1))};
}

template <class Real>
auto combinerFor(bool complex) {
    return complex ? combineAs<std::complex<Real>, Real> : combineAs<Real, Real>;
}

void checkChannels(const Operand& a, const Operand& b) {
    if (b.channels.size() != 1 && b.channels.size() != a.channels.size())
        throw Error("the second file has %1 channels and the first %2; it needs one, or as many",
                    b.channels.size(), a.channels.size());
    for (const Operand* operand : {&a, &b})
        if (!std::ranges::all_of(operand->channels, isFinite))
            throw Error("the %1 file holds NaN or infinity, which would spoil the whole result",
                        operand == &a ? Text::tr("first") : Text::tr("second"));
}

void checkRates(const Operand& a, const Operand& b) {
    const auto rateOf = [](const Operand& operand) {
        const Signal* signal = operand.origin ? std::get_if<Signal>(&*operand.origin) : nullptr;
        return signal ? signal->rate.value_or(0) : 0;
    };
    if (rateOf(a) > 0 && rateOf(b) > 0 && std::abs(rateOf(a) / rateOf(b) - 1) > 1e-4)
        throw Error("the rates differ (%1 and %2). Resample one, or give --rate to combine the "
                    "samples as they are",
                    roundedNumber(rateOf(a), 6), roundedNumber(rateOf(b), 6));
}

} // namespace

Operand operandOf(Data data, bool doubles) {
    if (kindOf(data) == Kind::Strokes)
        throw Error(
            "this was read as strokes, which cannot be convolved; add --as signal or --as image");
    std::vector<NumberArray> channels = kindOf(data) == Kind::Signal
                                            ? channelsOf(std::get<Signal>(data), doubles)
                                            : channelsOf(std::get<Image>(data), doubles);
    return {std::move(channels), std::move(data)};
}

NumberArray joinChannels(Operand operand) {
    const std::size_t count = operand.channels.size();
    NumberArray& first = operand.channels.front();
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
    const NumberArray& first = operand.channels.front();
    if (first.shape.size() == 1)
        return signalFrom(operand.channels, origin ? std::get<Signal>(*origin) : Signal());
    if (first.isComplex)
        throw Error("the result is complex, which no image can hold; write .npy");
    return imageFrom(operand.channels, std::get_if<Image>(origin), keepDepth);
}

Operand combineOperands(Operand a, Operand b, Combination combination, gpu::ConvolutionMode mode,
                        Job& job) {
    checkChannels(a, b);
    checkRates(a, b);
    for (std::size_t c = 0; c < a.channels.size(); ++c) {
        NumberArray& left = a.channels[c];
        NumberArray& right = b.channels[b.channels.size() > 1 ? c : 0];
        // A flat kernel acts on each page of a stack.
        if (a.origin && left.shape.size() == 3 && right.shape.size() == 2)
            right.shape.insert(right.shape.begin(), 1);
        const bool complex = left.isComplex || right.isComplex;
        const auto combine = left.isDouble() || right.isDouble() ? combinerFor<double>(complex)
                                                                 : combinerFor<float>(complex);
        left = combine(std::move(left), right, combination, mode, job.device);
    }
    return a;
}

} // namespace phasor
