#include "gpu/transform.h"

#include "gpu/plan/problem.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace phasor::gpu {
namespace {

std::size_t sideBytes(const Transform& transform, View Problem::*side) {
    const Problem problem = makeProblem(transform);
    const std::size_t both = std::max(problem.input.scalars(), problem.output.scalars());
    return (problem.inPlace ? both : (problem.*side).scalars()) * problem.scalarBytes();
}

} // namespace

std::size_t Transform::inputBytes() const {
    return sideBytes(*this, &Problem::input);
}

std::size_t Transform::outputBytes() const {
    return sideBytes(*this, &Problem::output);
}

std::size_t elementCount(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

Shape halfShape(Shape shape) {
    if (!shape.empty())
        shape.back() = shape.back() / 2 + 1;
    return shape;
}

std::size_t fastLength(std::size_t length) {
    std::size_t best = std::bit_ceil(length);
    for (std::size_t sevens = 1; sevens < best; sevens *= 7)
        for (std::size_t fives = sevens; fives < best; fives *= 5)
            for (std::size_t odd = fives; odd < best; odd *= 3)
                best = std::min(best, odd * std::bit_ceil(ceilDiv(length, odd)));
    return best;
}

} // namespace phasor::gpu
