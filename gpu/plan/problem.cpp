#include "gpu/plan/problem.h"

#include "gpu/error.h"

#include <algorithm>

namespace phasor::gpu {
namespace {

/// Far beyond any memory, and small enough that sums of offsets in bytes cannot overflow.
constexpr std::size_t mostScalars = std::size_t{1} << 52;

void require(bool condition, const char* problem) {
    if (!condition)
        throw InvalidArgument(problem);
}

std::size_t checkedProduct(std::size_t a, std::size_t b) {
    require(b == 0 || a <= mostScalars / b, "the transform is too large to address");
    return a * b;
}

/// `rowLength` is the extent in x, or more where rows are padded.
View viewOf(const Layout& layout, const Index4& extent, int rank, bool complex,
            std::size_t rowLength, bool transposed) {
    require(layout.strides.empty() || std::ssize(layout.strides) == rank,
            "a layout needs one stride for each axis");
    const bool split = complex && layout.format == ComplexFormat::Split;
    const std::size_t unit = complex && !split ? 2 : 1;

    View view{.extent = extent, .complex = complex};
    std::size_t span = unit;
    for (int place = 0; place < itemAxis; ++place) {
        const int axis = transposed && place < 2 ? 1 - place : place;
        const bool given = !layout.strides.empty() && place < rank;
        view.stride[axis] = given ? checkedProduct(layout.strides[rank - 1 - place], unit) : span;
        const std::size_t length = axis == 0 ? rowLength : extent[axis];
        span = std::max(span, checkedProduct(view.stride[axis], length));
    }
    view.stride[itemAxis] =
        layout.batchDistance != 0 ? checkedProduct(layout.batchDistance, unit) : span;
    span = std::max(span, checkedProduct(view.stride[itemAxis], extent[itemAxis]));

    if (split)
        view.imag = layout.planeDistance != 0 ? checkedProduct(layout.planeDistance, 1) : span;
    else if (complex && layout.format == ComplexFormat::Swapped)
        std::swap(view.real, view.imag);
    return view;
}

/// True when each axis steps over everything that the shorter strides cover.
bool isNested(const View& view) {
    std::vector<std::pair<std::size_t, std::size_t>> axes;
    for (int axis = 0; axis <= itemAxis; ++axis)
        if (view.extent[axis] > 1)
            axes.emplace_back(view.stride[axis], view.extent[axis]);
    if (view.complex)
        axes.emplace_back(std::max(view.real, view.imag), 2);
    std::ranges::sort(axes);
    std::size_t covered = 1;
    for (const auto& [stride, extent] : axes) {
        if (stride < covered)
            return false;
        covered += stride * (extent - 1);
    }
    return true;
}

} // namespace

bool Problem::rowsCoincide() const {
    if (input == output)
        return true;
    for (int axis = 1; axis <= itemAxis; ++axis)
        if (size[axis] > 1 &&
            (input.stride[axis] != output.stride[axis] || input.shift[axis] != output.shift[axis]))
            return false;
    return input.hasDenseRows() && output.hasDenseRows();
}

Problem makeProblem(const Transform& transform) {
    const int rank = static_cast<int>(transform.shape.size());
    const Type type = transform.type;
    const bool complexIn = type == Type::C2C || type == Type::C2R;
    const bool complexOut = type == Type::C2C || type == Type::R2C;
    require(rank >= 1 && rank <= 3, "a transform has one, two or three axes");
    require(!transform.transposed || rank == 2, "only a 2D output can be transposed");
    require(!transform.multiplied || complexIn, "only a complex input can be multiplied");
    require(!transform.multiplied || !transform.inPlace, "a product cannot be taken in place");

    Problem problem{.type = type,
                    .inverse = type == Type::C2R ||
                               (type != Type::R2C && transform.direction == Direction::Inverse),
                    .precision = transform.precision,
                    .inPlace = transform.inPlace,
                    .factor = transform.multiplied ? Factor::Complex : Factor::None};
    std::copy(transform.shape.rbegin(), transform.shape.rend(), problem.size.begin());
    problem.size[itemAxis] = transform.batch;
    std::size_t count = 1;
    for (const std::size_t length : problem.size)
        count = checkedProduct(count, length);
    require(count > 0, "a transform needs at least one element");

    const Index4 spectrum = problem.spectrumExtent();
    const std::size_t realRow =
        problem.inPlace && problem.isHalved() ? 2 * spectrum[0] : problem.size[0];
    const auto side = [&](const Layout& layout, bool complex, bool transposed) {
        return viewOf(layout, complex ? spectrum : problem.size, rank, complex,
                      complex ? spectrum[0] : realRow, transposed);
    };
    problem.input = side(transform.input, complexIn, false);
    problem.output = side(transform.output, complexOut, transform.transposed);
    require(isNested(problem.output), "the output's strides make its elements overlap");

    if (transform.centred) {
        View& view = problem.inverse ? problem.input : problem.output;
        for (int axis = problem.isHalved() ? 1 : 0; axis < rank; ++axis)
            view.shift[axis] = problem.size[axis] / 2;
    }
    return problem;
}

} // namespace phasor::gpu
