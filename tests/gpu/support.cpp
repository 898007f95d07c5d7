#include "tests/gpu/support.h"

#include "gpu/fft.h"

#include <algorithm>
#include <bit>
#include <numbers>
#include <random>

namespace phasor::gpu::test {
namespace {

/// The defining sum for short lines; for long ones, a chirp convolution by recursive halving.
template <typename Real>
class ReferenceLine {
public:
    using Wide = std::complex<Real>;

    explicit ReferenceLine(std::size_t length) : m_length(length) {
        const bool chirped = length > longestSum && !std::has_single_bit(length);
        const std::size_t period = chirped ? std::bit_ceil(2 * length) : length;
        for (std::size_t i = 0; i < period; ++i)
            m_roots.push_back(turn(i, period));
        if (!chirped)
            return;
        std::vector<Wide> kernel(period);
        for (std::size_t i = 0; i < length; ++i) {
            m_chirp.push_back(turn(i * i % (2 * length), 2 * length));
            // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): period is at least length.
            kernel[i] = kernel[(period - i) % period] = std::conj(m_chirp[i]);
        }
        m_kernel = byHalving(kernel);
    }

    std::vector<Wide> operator()(std::vector<Wide> line) const {
        if (m_length <= longestSum)
            return bySum(line);
        if (m_chirp.empty())
            return byHalving(line);
        std::transform(line.begin(), line.end(), m_chirp.begin(), line.begin(), times);
        line.resize(m_roots.size());
        line = byHalving(line);
        for (std::size_t i = 0; i < line.size(); ++i)
            line[i] = std::conj(times(line[i], m_kernel[i])) / static_cast<Real>(line.size());
        line = byHalving(line);
        line.resize(m_length);
        for (std::size_t i = 0; i < m_length; ++i)
            line[i] = times(std::conj(line[i]), m_chirp[i]);
        return line;
    }

private:
    static constexpr std::size_t longestSum = 64;

    static Wide turn(std::size_t numerator, std::size_t denominator) {
        return std::polar(Real{1}, -2 * std::numbers::pi_v<Real> * numerator / denominator);
    }

    static Wide times(Wide a, Wide b) {
        return {a.real() * b.real() - a.imag() * b.imag(),
                a.real() * b.imag() + a.imag() * b.real()};
    }

    std::vector<Wide> bySum(const std::vector<Wide>& line) const {
        std::vector<Wide> result(m_length);
        for (std::size_t k = 0; k < m_length; ++k)
            for (std::size_t n = 0; n < m_length; ++n)
                result[k] += times(line[n], m_roots[n * k % m_length]);
        return result;
    }

    std::vector<Wide> byHalving(const std::vector<Wide>& line) const {
        std::vector<Wide> result(line.size());
        halve(line.data(), 1, result.data());
        return result;
    }

    void halve(const Wide* from, std::size_t step, Wide* to) const {
        const std::size_t half = m_roots.size() / step / 2;
        if (half == 0) {
            *to = *from;
            return;
        }
        halve(from, 2 * step, to);
        halve(from + step, 2 * step, to + half);
        for (std::size_t k = 0; k < half; ++k) {
            const Wide odd = times(to[half + k], m_roots[k * step]);
            to[half + k] = to[k] - odd;
            to[k] += odd;
        }
    }

    std::size_t m_length;
    std::vector<Wide> m_roots, m_chirp, m_kernel;
};

template <typename Real>
Values dftIn(const Values& values, const Shape& shape, bool inverse) {
    Values result = values;
    std::size_t step = 1;
    for (auto length = shape.rbegin(); length != shape.rend(); step *= *length++) {
        const ReferenceLine<Real> dft(*length);
        std::vector<std::complex<Real>> line(*length);
        for (std::size_t i = 0; i < values.size() / *length; ++i) {
            Exact* first = &result[i / step * step * *length + i % step];
            for (std::size_t n = 0; n < *length; ++n)
                line[n] = first[n * step];
            line = dft(line);
            for (std::size_t k = 0; k < *length; ++k)
                first[k * step] = Exact(
                    inverse ? line[(*length - k) % *length] / static_cast<Real>(*length) : line[k]);
        }
    }
    return result;
}

/// The index of the element whose coordinates are the negatives of this one's.
std::size_t mirrored(std::size_t index, const Shape& shape) {
    std::size_t result = 0;
    std::size_t step = 1;
    for (auto length = shape.rbegin(); length != shape.rend(); step *= *length++) {
        result += (*length - index % *length) % *length * step;
        index /= *length;
    }
    return result + index * step;
}

Values keepHalf(const Values& whole, std::size_t width) {
    Values half;
    for (std::size_t i = 0; i < whole.size(); ++i)
        if (i % width <= width / 2)
            half.push_back(whole[i]);
    return half;
}

/// As NumPy: complex inverses along the other axes, then a real one along the last.
Values referenceC2r(const Values& half, const Shape& shape, Precision toJudge) {
    const std::size_t width = shape.back();
    const std::size_t columns = width / 2 + 1;
    Values whole(half.size() / columns * width);
    for (std::size_t i = 0; i < half.size(); ++i) {
        const std::size_t x = i % columns;
        whole[i / columns * width + x] = half[i] * (x == 0 || 2 * x == width ? 1.0 : 2.0);
    }
    whole = referenceDft(whole, shape, true, toJudge);
    for (Exact& value : whole)
        value = value.real();
    return whole;
}

/// Where one side's scalars lie.
struct Placement {
    std::vector<std::size_t> real;
    std::ptrdiff_t toImag = 0; ///< 0 for real data.
};

Placement placementOf(const Transform& what, bool isOutput) {
    const bool halved = what.type == Type::R2C || what.type == Type::C2R;
    const bool inverse =
        what.type == Type::C2R || (what.type != Type::R2C && what.direction == Direction::Inverse);
    const bool isSpectrum = isOutput != inverse;
    const bool complex = what.type == Type::C2C || (halved && isSpectrum);
    const Layout& layout = isOutput ? what.output : what.input;
    const Shape shape = halved && isSpectrum ? halfShape(what.shape) : what.shape;
    const std::size_t rank = shape.size();
    const bool transposed = isOutput && what.transposed;

    Shape stored = shape;
    if (halved && !complex && what.inPlace)
        stored.back() = 2 * (shape.back() / 2 + 1);
    if (transposed)
        std::swap(stored[0], stored[1]);
    std::vector<std::size_t> strides = layout.strides;
    for (std::size_t axis = strides.size(); axis < rank; ++axis)
        strides.push_back(elementCount({stored.begin() + axis + 1, stored.end()}));
    const std::size_t distance =
        layout.batchDistance != 0 ? layout.batchDistance : strides[0] * stored[0];
    if (transposed)
        std::swap(strides[0], strides[1]);

    const bool split = complex && layout.format == ComplexFormat::Split;
    const bool swapped = complex && layout.format == ComplexFormat::Swapped;
    Placement placement{.toImag = swapped ? -1 : complex};
    if (split)
        placement.toImag = layout.planeDistance != 0 ? layout.planeDistance : distance * what.batch;
    for (std::size_t i = 0; i < elementCount(shape) * what.batch; ++i) {
        std::size_t rest = i;
        std::size_t offset = 0;
        for (std::size_t axis = rank; axis-- > 0; rest /= shape[axis]) {
            const bool centred = what.centred && isSpectrum && !(halved && axis == rank - 1);
            offset += (rest + (centred ? shape[axis] / 2 : 0)) % shape[axis] * strides[axis];
        }
        placement.real.push_back((offset + rest * distance) * (complex && !split ? 2 : 1) +
                                 swapped);
    }
    return placement;
}

template <typename Real>
Values runOn(Device& device, const Transform& what, const Values& values) {
    constexpr Real poison = std::numeric_limits<Real>::quiet_NaN();
    const Placement in = placementOf(what, false);
    const Placement out = placementOf(what, true);
    std::vector<Real> input(what.inputBytes() / sizeof(Real), poison);
    for (std::size_t i = 0; i < values.size(); ++i) {
        input.at(in.real[i] + in.toImag) = values[i].imag();
        input.at(in.real[i]) = values[i].real();
    }
    std::vector<Real> output = input;
    const std::vector<Real> original = input;
    if (!what.inPlace)
        output.assign(what.outputBytes() / sizeof(Real), poison);
    transform(device, what, what.inPlace ? output : input, output);
    EXPECT_EQ(std::memcmp(input.data(), original.data(), what.inputBytes()), 0);

    Values found;
    for (const std::size_t at : out.real) {
        found.emplace_back(output.at(at), out.toImag != 0 ? output.at(at + out.toImag) : 0);
        output[at] = output[at + out.toImag] = poison;
    }
    const auto isPoison = [](Real value) { return std::isnan(value); };
    EXPECT_TRUE(what.inPlace || std::all_of(output.begin(), output.end(), isPoison));
    return found;
}

} // namespace

Values noise(std::size_t count, unsigned seed, bool complex) {
    std::mt19937 random(seed);
    std::uniform_int_distribution<int> steps(-(1 << 20), 1 << 20);
    const auto next = [&] { return std::ldexp(steps(random), -20); };
    Values values(count);
    for (Exact& value : values)
        value = {next(), complex ? next() : 0};
    return values;
}

Values referenceDft(const Values& values, const Shape& shape, bool inverse, Precision toJudge) {
    return toJudge == Precision::Single ? dftIn<double>(values, shape, inverse)
                                        : dftIn<long double>(values, shape, inverse);
}

double relativeError(const Values& found, const Values& expected) {
    if (found.size() != expected.size())
        return std::numeric_limits<double>::infinity();
    double error = 0;
    double energy = std::numeric_limits<double>::min();
    for (std::size_t i = 0; i < found.size(); ++i) {
        error += std::norm(found[i] - expected[i]);
        energy += std::norm(expected[i]);
    }
    return std::sqrt(error / energy);
}

double tolerance(const Transform& transform) {
    if (transform.precision == Precision::Double)
        return 1e-14;
    const auto isFast = [](std::size_t length) { return fastLength(length) == length; };
    return std::all_of(transform.shape.begin(), transform.shape.end(), isFast) ? 5e-7 : 1.5e-6;
}

double errorOf(Device& device, const Transform& transform, unsigned seed) {
    const Type type = transform.type;
    const Shape& shape = transform.shape;
    const std::size_t count = elementCount(type == Type::C2R ? halfShape(shape) : shape);
    Values input = noise(count * transform.batch, seed, type == Type::C2C || type == Type::C2R);
    if (type == Type::R2R)
        for (std::size_t i = 0; i < input.size(); ++i)
            input[i] = input[mirrored(i, shape)];

    Values expected;
    if (type == Type::C2R)
        expected = referenceC2r(input, shape, transform.precision);
    else if (type == Type::R2C)
        expected = keepHalf(referenceDft(input, shape, false, transform.precision), shape.back());
    else
        expected = referenceDft(input, shape, transform.direction == Direction::Inverse,
                                transform.precision);
    return relativeError(transform.precision == Precision::Single
                             ? runOn<float>(device, transform, input)
                             : runOn<double>(device, transform, input),
                         expected);
}

std::string describe(const Transform& transform) {
    constexpr std::array types{"c2c", "r2c", "c2r", "r2r"};
    return std::string(types.at(static_cast<int>(transform.type))) + " " +
           testing::PrintToString(transform.shape) + " x " + std::to_string(transform.batch) +
           (transform.direction == Direction::Inverse ? " inverse" : "") +
           (transform.precision == Precision::Double ? " double" : "") +
           (transform.inPlace ? " in place" : "") + (transform.centred ? " centred" : "") +
           (transform.transposed ? " transposed" : "");
}

Device& sharedDevice(Engine engine) {
    // The context must end before the application does, and gtest's environments are torn down
    // then.
    struct Holder : testing::EmptyTestEventListener {
        void OnTestProgramEnd(const testing::UnitTest&) override { device.reset(); }
        std::unique_ptr<Device> device = std::make_unique<Device>();
    };
    static Holder* const holder = [] {
        auto* made = new Holder;
        testing::UnitTest::GetInstance()->listeners().Append(made);
        return made;
    }();
    holder->device->setEngine(engine);
    return *holder->device;
}

bool offers(Engine engine, const Transform& transform) {
    if (engine == Engine::Compute || engine == Engine::Cpu || engine == Engine::Auto)
        return true;
    const Shape& shape = transform.shape;
    const bool textbook =
        (shape.size() < 3 || shape[0] == 1) && std::has_single_bit(elementCount(shape));
    return transform.precision == Precision::Single && (engine == Engine::Fragment || textbook);
}

void checkTransform(Device& device, const Transform& transform) {
    SCOPED_TRACE(describe(transform));
    if (offers(device.engine(), transform)) {
        EXPECT_LE(errorOf(device, transform), tolerance(transform));
        EXPECT_EQ(device.lastEngine(), device.engine());
    } else {
        EXPECT_THROW(errorOf(device, transform), Unsupported);
    }
}

} // namespace phasor::gpu::test
