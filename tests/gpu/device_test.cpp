#include "gpu/engines/self_test.h"
#include "gpu/fft.h"
#include "gpu/gl/context.h"
#include "gpu/gl/program.h"
#include "gpu/plan.h"
#include "gpu/platform/gl_platform.h"
#include "tests/gpu/support.h"

#include <QDir>
#include <QTemporaryDir>
#include <gmock/gmock.h>
#include <thread>

namespace phasor::gpu::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Large enough that Auto puts it on a GPU when it is resident.
const Transform manyLines{.shape = {64}, .batch = 1024};

DeviceOptions gpuOptions(const Limits& limits = {}, Engine engine = Engine::Auto) {
    return {.engine = engine, .limits = limits, .allowSoftware = true};
}

/// Checks the result, and returns the engine that gave it.
Engine runWithFallback(Device& device, const std::function<void(Engine)>& before = {}) {
    std::vector<Complex> input(64 * manyLines.batch);
    std::vector<Complex> output(input.size());
    for (std::size_t i = 0; i < input.size(); i += 64)
        input[i] = 2;
    device.withFallback(manyLines, Usage::Resident, [&](Engine engine) {
        if (before)
            before(engine);
        Buffer target = Buffer::wrap(std::as_writable_bytes(std::span(output)));
        Plan(device, manyLines, engine)
            .execute(Buffer::wrap(std::as_writable_bytes(std::span(input))), target);
    });
    EXPECT_LE(relativeError({output.begin(), output.end()}, Values(output.size(), 2)), 5e-7);
    return device.lastEngine();
}

TEST(Slices, WorkCutIntoManyDispatchesIsTheSame) {
    Device device(gpuOptions({.groupCount = 3}));
    EXPECT_EQ(runWithFallback(device), Engine::Compute);
}

TEST(Slices, TheyCoverTheWorkOnceAndShrinkWhereTheyAreSlow) {
    Device device(gpuOptions());
    gl::Pacer& pacer = device.context().pacer();
    std::vector<std::pair<std::size_t, std::size_t>> slices;
    pacer.run(14, pacer.slicePoints() / 8, 100, [&](std::size_t first, std::size_t count) {
        slices.emplace_back(first, count);
        std::this_thread::sleep_for(std::chrono::milliseconds(110));
    });
    EXPECT_THAT(slices, ElementsAre(std::pair(0, 8), std::pair(8, 4), std::pair(12, 2)));
}

TEST(Fallback, AWorkingGpuLeavesNoNotice) {
    Device device(gpuOptions());
    EXPECT_EQ(runWithFallback(device), Engine::Compute);
    EXPECT_TRUE(device.takeNotices().empty());
}

TEST(Fallback, ALimitOfComputeMovesOnToFragment) {
    Device device(gpuOptions({.sharedBytes = 32}));
    EXPECT_EQ(runWithFallback(device), Engine::Fragment);
    EXPECT_THAT(device.takeNotices(), ElementsAre(HasSubstr("work groups")));
}

TEST(Fallback, TooLittleMemoryEndsOnTheCpu) {
    for (const Limits& limits : {Limits{.memoryBytes = 300 << 10}, {.bufferBytes = 100 << 10}}) {
        Device device(gpuOptions(limits));
        EXPECT_EQ(runWithFallback(device), Engine::Cpu);
        EXPECT_THAT(device.takeNotices(),
                    ElementsAre(HasSubstr("Used the fragment"), HasSubstr("Used the cpu")));
    }
}

TEST(Fallback, AShaderThatFailsMovesOn) {
    Device device(gpuOptions());
    const auto breakCompute = [&](Engine engine) {
        if (engine == Engine::Compute)
            gl::computeProgram(device.context(), "not GLSL");
    };
    EXPECT_EQ(runWithFallback(device, breakCompute), Engine::Fragment);
    EXPECT_THAT(device.takeNotices(), ElementsAre(HasSubstr("a shader did not build")));
}

TEST(Fallback, ALostContextEndsOnTheCpu) {
    auto callers = gl::makeEglPlatform();
    callers->create();
    Device device({.context = ContextSource::Current, .allowSoftware = true});
    EXPECT_EQ(runWithFallback(device), Engine::Compute);
    EXPECT_EQ(runWithFallback(device, [&](Engine) { callers.reset(); }), Engine::Cpu);
    EXPECT_THAT(device.takeNotices(), ElementsAre(HasSubstr("context was lost")));
    device.setEngine(Engine::Compute);
    EXPECT_THAT([&] { runWithFallback(device); }, ThrowsMessage<EngineError>(HasSubstr("lost")));
}

TEST(Fallback, ANamedEngineFailsAndIsNotReplaced) {
    for (const Engine engine : {Engine::Compute, Engine::Fragment, Engine::Radix2}) {
        Device device(gpuOptions({.memoryBytes = 300 << 10}, engine));
        EXPECT_THAT([&] { runWithFallback(device); },
                    ThrowsMessage<DeviceError>(HasSubstr("memory")));
        EXPECT_EQ(device.lastEngine(), Engine::Auto);
    }
}

TEST(Choice, ALoneTransformStaysOnTheCpuAndALargeBatchDoesNot) {
    Device device(gpuOptions());
    for (const Usage usage : {Usage::Once, Usage::Repeated, Usage::Resident})
        EXPECT_EQ(device.choose({.shape = {256}}, usage), Engine::Cpu);
    EXPECT_EQ(device.choose({.shape = {256}, .batch = 256}, Usage::Resident), Engine::Compute);
    EXPECT_EQ(device.choose({.shape = {4099, 4099}}, Usage::Repeated), Engine::Compute);
}

TEST(Choice, SoftwareOpenGlIsLeftAlone) {
    Device device;
    EXPECT_EQ(device.liveEngine(),
              device.context().info().isSoftware ? Engine::Cpu : Engine::Compute);
}

TEST(SelfTest, CatchesEachKindOfFault) {
    const auto verdictOn = [](const std::function<void(SelfTestValues&, SelfTestValues&)>& spoil) {
        return selfTest(60, [&](SelfTestValues input) {
            SelfTestValues output = fft(sharedDevice(Engine::Cpu), input);
            spoil(input, output);
            return output;
        });
    };
    EXPECT_EQ(verdictOn([](auto&, auto&) {}), "");
    EXPECT_THAT(verdictOn([](auto&, auto& out) { out[7] = NAN; }), HasSubstr("impulse"));
    EXPECT_THAT(verdictOn([](auto& in, auto& out) { out[7] += in[1] * in[2]; }),
                HasSubstr("linear"));
    EXPECT_THAT(verdictOn([](auto&, auto& out) { std::swap(out[1], out[2]); }), HasSubstr("shift"));
}

TEST(ProgramCache, ASizeSeenBeforeNeedsNoCompileAndDamageIsSurvived) {
    if (!sharedDevice(Engine::Compute).context().info().hasBinaries)
        GTEST_SKIP() << "this driver cannot save programs";
    const QByteArray usual = qgetenv("XDG_CACHE_HOME");
    const QTemporaryDir cache;
    qputenv("XDG_CACHE_HOME", cache.path().toUtf8());
    const auto compiles = [] {
        Device device(Engine::Compute);
        checkTransform(device, manyLines);
        return device.context().compiledPrograms;
    };
    EXPECT_GT(compiles(), 0);
    EXPECT_EQ(compiles(), 0);
    for (const QFileInfo& file : QDir(cache.filePath("phasor/programs")).entryInfoList(QDir::Files))
        QFile::resize(file.filePath(), file.size() - 1);
    EXPECT_GT(compiles(), 0);
    qputenv("XDG_CACHE_HOME", usual);
}

} // namespace
} // namespace phasor::gpu::test
