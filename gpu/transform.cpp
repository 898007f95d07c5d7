#include "gpu/transform.h"

#include "gpu/plan/job.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace phasor::gpu {
namespace {

std::size_t sideBytes(const Transform& transform, View Job::*side) {
    const Job job = makeJob(transform);
    const std::size_t both = std::max(job.input.scalars(), job.output.scalars());
    return (job.inPlace ? both : (job.*side).scalars()) * job.scalarBytes();
}

} // namespace

std::size_t Transform::inputBytes() const {
    return sideBytes(*this, &Job::input);
}

std::size_t Transform::outputBytes() const {
    return sideBytes(*this, &Job::output);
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
