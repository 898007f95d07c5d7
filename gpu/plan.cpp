#include "gpu/plan.h"

#include "gpu/engines/device_state.h"
#include "gpu/engines/executor.h"
#include "gpu/engines/staging.h"

namespace phasor::gpu {

struct Plan::State {
    State(Device& owner, const Transform& what, Engine chosen)
        : device(owner), transform(what), engine(chosen), problem(makeProblem(what)),
          inputBytes(what.inputBytes()), outputBytes(what.outputBytes()),
          executor(makeExecutor(device, engine, problem)), stagedInput(device, engine, inputBytes),
          stagedFactor(device, engine, inputBytes), stagedOutput(device, engine, outputBytes) {}

    void run(const Buffer& input, const Buffer* factor, Buffer& output) {
        if ((factor != nullptr) != transform.multiplied)
            throw InvalidArgument("a factor goes with a multiplied transform, and only with one");
        const bool same =
            input.glBuffer() == output.glBuffer() && input.host().data() == output.host().data();
        requireBytes(input, inputBytes, "input");
        requireBytes(output, outputBytes, "output");
        if (factor)
            requireBytes(*factor, inputBytes, "factor");
        if (same != problem.inPlace)
            throw InvalidArgument("input and output are one buffer in place, and two otherwise");

        device.checkCancelled();
        Buffer& target = stagedOutput.write(output, problem.inPlace || problem.output.hasGaps());
        executor->run({.input = problem.inPlace ? target : stagedInput.read(input),
                       .output = target,
                       .factor = factor ? &stagedFactor.read(*factor) : nullptr});
        stagedOutput.commit(output);
        device.state().lastEngine = engine;
    }

    Device& device;
    Transform transform;
    Engine engine;
    Problem problem;
    std::size_t inputBytes;
    std::size_t outputBytes;
    std::unique_ptr<Executor> executor;
    Staging stagedInput;
    Staging stagedFactor;
    Staging stagedOutput;
};

Plan::Plan(Device& device, const Transform& transform, Engine engine) {
    planOn(device, engine, transform,
           [&](Engine chosen) { m_state = std::make_unique<State>(device, transform, chosen); });
}

Plan::~Plan() = default;
Plan::Plan(Plan&&) noexcept = default;
Plan& Plan::operator=(Plan&&) noexcept = default;

const Transform& Plan::transform() const {
    return m_state->transform;
}

Engine Plan::engine() const {
    return m_state->engine;
}

Buffer Plan::makeInput() const {
    return {m_state->device, engine(), m_state->inputBytes};
}

Buffer Plan::makeOutput() const {
    return {m_state->device, engine(), m_state->outputBytes};
}

void Plan::execute(const Buffer& input, Buffer& output) {
    m_state->run(input, nullptr, output);
}

void Plan::execute(Buffer& data) {
    m_state->run(data, nullptr, data);
}

void Plan::execute(const Buffer& input, const Buffer& factor, Buffer& output) {
    m_state->run(input, &factor, output);
}

} // namespace phasor::gpu
