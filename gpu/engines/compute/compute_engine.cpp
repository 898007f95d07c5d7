#include "gpu/engines/executor.h"

#include "gpu/engines/compute/pass_shader.h"
#include "gpu/gl/context.h"
#include "gpu/gl/program.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

namespace phasor::gpu::compute {
namespace {

/// Drivers may run over-size buffers without complaint and get them wrong. Shaders index in 32
/// bits.
void requireAddressable(std::size_t bytes, const Limits& limits) {
    const std::size_t limit = std::min(limits.bufferBytes, std::size_t{1} << 32);
    if (bytes > limit)
        throw Unsupported("a buffer of " + gl::mebibytes(bytes) + " is over this GPU's limit of " +
                          gl::mebibytes(limit));
}

template <typename Range>
Buffer upload(Device& device, const Range& values) {
    const std::size_t bytes = std::span(values).size_bytes();
    requireAddressable(bytes, device.context().info().limits);
    Buffer buffer(device, Engine::Compute, bytes);
    buffer.write(values);
    return buffer;
}

void bindStorage(GLuint binding, const Buffer& buffer, std::size_t bytes) {
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, buffer.glBuffer(), 0,
                      static_cast<GLsizeiptr>(bytes));
}

class ComputeExecutor final : public Executor {
public:
    ComputeExecutor(Device& device, const Problem& problem, const std::vector<Pass>& passes)
        : m_device(device), m_problem(problem), m_limits(device.context().info().limits) {
        std::array<std::size_t, 4> bytes{};
        for (const Pass& pass : passes) {
            requireAddressable(std::max(bytesOf(pass.source), bytesOf(pass.target)), m_limits);
            std::size_t& size = bytes[static_cast<int>(pass.to)];
            size = std::max(size, bytesOf(pass.target));
        }
        for (const Slot slot : {Slot::ScratchA, Slot::ScratchB})
            if (const std::size_t size = bytes[static_cast<int>(slot)]; size > 0)
                m_scratch[slot == Slot::ScratchB] = Buffer(device, Engine::Compute, size);
        for (const Pass& pass : passes)
            m_steps.push_back(prepare(pass));
    }

    void run(const Operands& operands) override {
        gl::Pacer& pacer = m_device.context().pacer();
        const std::array<const Buffer*, 4> buffers{&operands.input, &operands.output, &m_scratch[0],
                                                   &m_scratch[1]};
        for (const Step& step : m_steps) {
            const Pass& pass = step.pass;
            step.program->use();
            if (pass.factor == Factor::Shader && operands.gainShader->bind)
                operands.gainShader->bind(step.program->id());
            glUniform1ui(step.itemsLocation, static_cast<GLuint>(m_problem.size[itemAxis]));
            bindStorage(0, *buffers[static_cast<int>(pass.from)], bytesOf(pass.source));
            bindStorage(1, *buffers[static_cast<int>(pass.to)], bytesOf(pass.target));
            bindStorage(2, step.table, step.table.bytes());
            if (pass.factor == Factor::Gain || pass.factor == Factor::Complex)
                bindStorage(3, *operands.factor,
                            bytesOf(pass.source) / (pass.factor == Factor::Gain ? 2 : 1));
            pacer.run(pass.groups(), pass.kernel.length * pass.kernel.lines, m_limits.groupCount,
                      [&](std::size_t first, std::size_t count) {
                          if (first > 0)
                              m_device.checkCancelled();
                          glUniform1ui(step.firstGroupLocation, static_cast<GLuint>(first));
                          glDispatchCompute(static_cast<GLuint>(count), 1, 1);
                      });
            glMemoryBarrier(&step == &m_steps.back() ? GL_ALL_BARRIER_BITS
                                                     : GL_SHADER_STORAGE_BARRIER_BIT);
        }
    }

private:
    struct Step {
        Pass pass;
        gl::ProgramPtr program;
        Buffer table;
        GLint itemsLocation = -1;
        GLint firstGroupLocation = -1;
    };

    std::size_t bytesOf(const View& view) const { return view.scalars() * m_problem.scalarBytes(); }

    Step prepare(const Pass& pass) {
        m_device.checkCancelled();
        const PassShader shader = writePassShader(m_problem, pass, m_limits);
        Step step{.pass = pass, .program = gl::computeProgram(m_device.context(), shader.text)};
        step.firstGroupLocation = step.program->location("fftFirstGroup");
        step.itemsLocation = step.program->location("fftItems");
        if (m_problem.precision == Precision::Double)
            step.table = upload(m_device, shader.table);
        else
            step.table = upload(m_device, rounded(shader.table));
        return step;
    }

    Device& m_device;
    Problem m_problem;
    Limits m_limits;
    std::array<Buffer, 2> m_scratch;
    std::vector<Step> m_steps;
};

} // namespace

std::unique_ptr<Executor> makeExecutor(Device& device, const Problem& problem) {
    return std::make_unique<ComputeExecutor>(
        device, problem, planComputePasses(problem, device.context().info().limits));
}

} // namespace phasor::gpu::compute
