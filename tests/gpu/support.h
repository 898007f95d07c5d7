#pragma once

#include "gpu/device.h"
#include "gpu/transform.h"

#include <gtest/gtest.h>

#include <complex>
#include <vector>

namespace phasor::gpu {

inline void PrintTo(Engine engine, std::ostream* stream) {
    *stream << engineName(engine);
}

namespace test {

using Exact = std::complex<double>;
using Values = std::vector<Exact>;

/// Seeded noise that single precision holds exactly.
Values noise(std::size_t count, unsigned seed, bool complex = true);

/// The DFT of each packed array of `shape` in `values`, by no code of the library, in a precision
/// above `toJudge`.
Values referenceDft(const Values& values, const Shape& shape, bool inverse = false,
                    Precision toJudge = Precision::Single);

/// NaN if anything found is.
double relativeError(const Values& found, const Values& expected);

/// The accuracy that the library promises.
double tolerance(const Transform& transform);

/// Runs a transform of noise, with its output poisoned, and returns its error. Reports a failure if
/// the input or the gaps of the output changed. Strides are worked out here, from the
/// documentation.
double errorOf(Device& device, const Transform& transform, unsigned seed = 1);

std::string describe(const Transform& transform);

/// One device for all tests, set to `engine`.
Device& sharedDevice(Engine engine);

bool offers(Engine engine, const Transform& transform);

/// Checks that the transform is accurate or, if the device's engine does not offer it, refused.
void checkTransform(Device& device, const Transform& transform);

class EngineTest : public testing::TestWithParam<Engine> {
protected:
    static Device& device() { return sharedDevice(GetParam()); }
    static void check(const Transform& transform) { checkTransform(device(), transform); }
};

#define PHASOR_ON_EVERY_ENGINE(Suite)                                                              \
    INSTANTIATE_TEST_SUITE_P(Engines, Suite, testing::ValuesIn(allEngines),                        \
                             testing::PrintToStringParamName())

} // namespace test
} // namespace phasor::gpu
