#include "app/measure/arrays/array_transform.h"

#include "gpu/fft.h"

#include <algorithm>

namespace phasor {
namespace {

using gpu::Shape;
using gpu::Type;

/// The index of the element at minus this one's coordinates, within its item.
std::size_t mirrorIndex(std::size_t index, const Shape& shape, bool centred) {
    std::size_t mirror = 0;
    std::size_t stride = 1;
    for (auto length = shape.rbegin(); length != shape.rend(); stride *= *length++) {
        const std::size_t origin = centred ? *length / 2 : 0;
        mirror += (*length + 2 * origin - index % *length) % *length * stride;
        index /= *length;
    }
    return mirror + index * stride;
}

/// Allows for the rounding of data that was computed rather than mirrored.
template <class Real>
void checkSymmetric(const std::vector<Real>& values, const Shape& shape, bool centred) {
    const std::size_t count = gpu::elementCount(shape);
    for (std::size_t first = 0; first < values.size(); first += count) {
        Real largest = 0;
        for (std::size_t i = first; i < first + count; ++i)
            largest = std::max(largest, std::abs(values[i]));
        const double slack = largest * (std::is_same_v<Real, float> ? 1e-5 : 1e-10);
        for (std::size_t i = first; i < first + count; ++i)
            if (const auto mirror = mirrorIndex(i, shape, centred);
                std::abs(values[i] - values[mirror]) > slack)
                throw Error("r2r takes centrally symmetric data, x[n] = x[-n mod N], but elements "
                            "%1 and %2 differ; use --type r2c",
                            i, mirror);
    }
}

/// Cuts each row, or pads it with zeros.
template <class Real>
void resizeRows(std::vector<Real>& values, std::size_t from, std::size_t to) {
    if (from == to)
        return;
    std::vector<Real> resized(values.size() / from * to);
    for (std::size_t row = 0; row < values.size() / from; ++row)
        std::copy_n(&values[row * from], std::min(from, to), &resized[row * to]);
    values = std::move(resized);
}

std::size_t rankFor(const NumberArray& array, const TransformRequest& request) {
    if (array.shape.empty() || gpu::elementCount(array.shape) == 0)
        throw Error("the array has no axis with elements to transform");
    const std::size_t rank = request.rank.value_or(array.shape.size());
    if (rank > array.shape.size())
        throw Error("--rank is %1, but the array has only %2 axes", rank, array.shape.size());
    if (rank > 3)
        throw Error("at most 3 axes can be transformed, not %1; with --rank, the leading axes "
                    "become a batch",
                    rank);
    return rank;
}

gpu::Transform transformFor(const NumberArray& array, const TransformRequest& request) {
    const auto firstAxis = array.shape.end() - static_cast<int>(rankFor(array, request));
    gpu::Transform what{
        .shape = {firstAxis, array.shape.end()},
        .type = request.type,
        .direction = request.inverse ? gpu::Direction::Inverse : gpu::Direction::Forward,
        .precision = array.isDouble() ? gpu::Precision::Double : gpu::Precision::Single,
        .batch = gpu::elementCount({array.shape.begin(), firstAxis}),
        .centred = request.centred};
    if (what.type == Type::C2R)
        what.shape.back() = request.length.value_or(2 * (array.shape.back() - 1));
    if (what.shape.back() == 0)
        throw Error("a last axis of one bin gives no even length; add --length 1");
    return what;
}

} // namespace

NumberArray transformArray(NumberArray array, const TransformRequest& request, Job& job) {
    const gpu::Transform what = transformFor(array, request);
    if (what.type == Type::C2C || what.type == Type::C2R)
        makeComplex(array);
    else if (array.isComplex)
        throw Error("r2c and r2r take real data, and this is complex; use --type c2c");
    if (!isFinite(array))
        job.warn("the array holds NaN or infinity, which spreads through its transform");

    NumberArray result{array.shape, what.type == Type::C2C || what.type == Type::R2C};
    const std::size_t bins = gpu::halfShape(what.shape).back();
    result.shape.back() = what.type == Type::R2C ? bins : what.shape.back();
    const auto run = [&]<class Real>(std::vector<Real>& values) {
        if (what.type == Type::R2R)
            checkSymmetric(values, what.shape, request.centred && request.inverse);
        if (what.type == Type::C2R)
            resizeRows(values, 2 * array.shape.back(), 2 * bins);
        std::vector<Real> output(what.outputBytes() / sizeof(Real));
        gpu::transform(job.device, what, values, output);
        result.values = std::move(output);
    };
    std::visit(run, array.values);
    return result;
}

} // namespace phasor
