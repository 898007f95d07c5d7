#include "gpu/fft.h"
#include "gpu/mask.h"

#include <gmock/gmock.h>

#include <numbers>
#include <random>

namespace phasor::gpu {
namespace {

class MaskOnEngine : public testing::TestWithParam<Engine> {
protected:
    /// The gains that the engine applies, read off the response to one bright sample.
    std::vector<Complex> appliedGains(const Mask& mask, const Shape& shape) {
        std::vector<float> values(elementCount(shape));
        values[0] = 1;
        MaskedInverse planes(device, shape);
        planes.load(0, values);
        Buffer gain;
        applyMask(device, mask, planes, gain);
        Device host(Engine::Cpu);
        return rfft(host, planes.result().toVector<float>(), shape);
    }
    std::vector<Shape> shapes() const {
        return GetParam() == Engine::Radix2 ? std::vector<Shape>{{32, 64}}
                                            : std::vector<Shape>{{32, 64}, {27, 45}};
    }

    Device device{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Engines, MaskOnEngine, testing::ValuesIn(allEngines),
                         [](const auto& engine) { return std::string(engineName(engine.param)); });

TEST_P(MaskOnEngine, NotchesAndBandsFollowTheirFormulas) {
    const Notch notch{0.47, -0.2, 0.05};
    const Mask mask{{std::vector{notch}, 0.6, 0.8}, {PassBand{.high = 0.45, .order = 2}}};
    for (const Shape& shape : shapes()) {
        const auto gains = appliedGains(mask, shape);
        const std::size_t columns = shape[1] / 2 + 1;
        for (std::size_t i = 0; i < gains.size(); ++i) {
            const std::size_t row = i / columns;
            const double fx = static_cast<double>(i % columns) / static_cast<double>(shape[1]);
            const double fy =
                std::remainder(static_cast<double>(row) / static_cast<double>(shape[0]), 1);
            double kept = 1;
            for (const int sign : {1, -1}) {
                const double distance = std::hypot(std::remainder(fx - sign * notch.fx, 1),
                                                   std::remainder(fy - sign * notch.fy, 1));
                kept *= 1 - std::exp2(-std::pow(distance / notch.radius, 2 / 0.6));
            }
            const double expected =
                (1 - 0.8 * (1 - kept)) / (1 + std::pow(std::hypot(fx, fy) / 0.45, 4));
            ASSERT_LT(std::abs(DoubleComplex(gains[i]) - expected), 2e-5) << fx << ", " << fy;
        }
    }
}

TEST_P(MaskOnEngine, ABandIsALowPassAboutItsGeometricCentre) {
    using Curve = PassBand::Curve;
    for (const Curve curve : {Curve::Ideal, Curve::Gaussian, Curve::Butterworth})
        for (const auto& [low, high] : {std::pair{0.25, 0.27}, {0.02, 0.5}})
            for (const Shape& shape : shapes()) {
                const auto gains = appliedGains({{PassBand{low, high, curve}}}, shape);
                const std::size_t columns = shape[1] / 2 + 1;
                for (std::size_t i = 1; i < gains.size(); ++i) {
                    const std::size_t row = i / columns;
                    const double f = std::hypot(
                        static_cast<double>(i % columns) / static_cast<double>(shape[1]),
                        std::remainder(static_cast<double>(row) / static_cast<double>(shape[0]),
                                       1));
                    const double ratio = std::abs(f * f - low * high) / (f * (high - low));
                    const double expected = curve == Curve::Ideal ? ratio < 1 + 1e-9
                                            : curve == Curve::Gaussian
                                                ? std::exp2(-ratio * ratio)
                                                : 1 / (1 + std::pow(ratio, 8));
                    ASSERT_LT(std::abs(DoubleComplex(gains[i]) - expected), 2e-5) << f;
                }
            }
}

// A gain that differed from its mirror partner's could not survive a real inverse, so this also
// checks the symmetry of every shape at the edges of odd and even spectra.
TEST_P(MaskOnEngine, RandomMasksEqualTheHostsGains) {
    std::mt19937 random(5);
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    const auto anywhere = [&] { return between(-0.7, 0.7); };
    for (const Shape& shape : shapes())
        for (int round = 0; round < 8; ++round) {
            Mask mask{{Fan{between(0, 4), between(0.05, 0.5), between(0.01, 0.2)}},
                      {Strip{between(0, 4), between(0.01, 0.1), between(0.01, 0.2)}},
                      {PassBand{between(0.01, 0.1), between(0.3, 0.6), PassBand::Curve::Gaussian}},
                      {std::vector<Notch>{{anywhere(), anywhere(), between(0.01, 0.1)},
                                          {0.5, 0.5, 0.05}}},
                      {std::vector<Segment>{
                          {anywhere(), anywhere(), anywhere(), anywhere(), 0.06},
                          {anywhere(), anywhere(), anywhere(), anywhere(), 0.04, true}}}};
            for (MaskLayer& layer : mask) {
                layer.softness = between(0.2, 1);
                layer.strength = between(0.3, 0.8);
                layer.inverted = between(0, 1) < 0.25;
            }
            const auto gains = appliedGains(mask, shape);
            std::vector<float> expected(gains.size());
            gainFunction(mask, shape)({.columns = shape[1] / 2 + 1, .rows = shape[0]}, expected);
            for (std::size_t i = 0; i < gains.size(); ++i)
                ASSERT_LT(std::abs(gains[i] - expected[i]), 1e-3)
                    << "round " << round << ", bin " << i;
        }
}

} // namespace
} // namespace phasor::gpu
