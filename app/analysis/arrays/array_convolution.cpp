#include "app/analysis/arrays/array_convolution.h"

#include "app/analysis/arrays/array_file.h"
#include "app/data/numbers.h"

namespace phasor {
namespace {

template <class Value, class Real>
gpu::Array<Value> converted(NpyArray array) {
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
NpyArray combineAs(NpyArray a, const NpyArray& b, Combination combination,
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
        throw Error(Text::tr("the second file has %1 channels and the first %2; it needs one, or "
                             "as many")
                        .arg(b.channels.size())
                        .arg(a.channels.size()));
    for (const Operand* operand : {&a, &b})
        if (!std::all_of(operand->channels.begin(), operand->channels.end(), isFinite))
            throw Error(Text::tr("the %1 file holds NaN or infinity, which would spoil the whole "
                                 "result")
                            .arg(operand == &a ? Text::tr("first") : Text::tr("second")));
}

void checkRates(const Operand& a, const Operand& b) {
    const auto rateOf = [](const Operand& operand) {
        const Signal* signal = operand.origin ? std::get_if<Signal>(&*operand.origin) : nullptr;
        return signal ? signal->rate.value_or(0) : 0;
    };
    if (rateOf(a) > 0 && rateOf(b) > 0 && std::abs(rateOf(a) / rateOf(b) - 1) > 1e-4)
        throw Error(Text::tr("the rates differ (%1 and %2). Resample one, or give --rate to "
                             "combine the samples as they are")
                        .arg(roundedNumber(rateOf(a), 6), roundedNumber(rateOf(b), 6)));
}

} // namespace

Operand combineOperands(Operand a, Operand b, Combination combination, gpu::ConvolutionMode mode,
                        Job& job) {
    checkChannels(a, b);
    checkRates(a, b);
    for (std::size_t c = 0; c < a.channels.size(); ++c) {
        NpyArray& left = a.channels[c];
        NpyArray& right = b.channels[b.channels.size() > 1 ? c : 0];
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
