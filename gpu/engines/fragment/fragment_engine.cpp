
#include "gpu/engines/fragment/texture_io.h"
#include "gpu/engines/glsl.h"
#include "gpu/gl/context.h"
#include "gpu/plan/factors.h"
#include "gpu/plan/pass.h"
#include "gpu/plan/twiddles.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

namespace phasor::gpu::fragment {
namespace {

/// The colour attachments that every OpenGL 3.3 driver can draw to at once.
constexpr std::size_t mostLayers = 8;

std::vector<Pass> planFragmentPasses(const Problem& problem) {
    std::vector<AxisSteps> axes;
    for (const int axis : axisOrder(problem)) {
        const std::size_t length = problem.size[axis];
        const std::size_t period =
            fastLength(length) == length ? length : fastLength(2 * length - 1);
        axes.push_back({axis});
        for (const std::size_t radix : balancedFactors(period, mostLayers))
            axes.back().kernels.push_back({.length = radix});
    }
    return chainPasses(problem, axes);
}

std::size_t butterfliesOf(const Pass& pass) {
    return product(pass.lineCounts());
}

std::size_t mostButterflies(const std::vector<Pass>& passes) {
    std::size_t most = 0;
    for (const Pass& pass : passes)
        most = std::max(most, butterfliesOf(pass));
    return most;
}

gl::ProgramPtr passProgram(gl::Context& context, const Problem& problem, const Pass& pass,
                           bool isFirst) {
    const std::size_t radix = pass.kernel.length;
    std::string each;
    std::string values;
    for (std::size_t r = 0; r < radix; ++r) {
        each += fill("F($) ", {std::to_string(r)});
        values += fill("$v[$]", {r > 0 ? ", " : "", std::to_string(r)});
    }
    gl::Defines defines = SourceReader::defines(isFirst ? problem : Problem());
    defines.insert(defines.end(), {{"RADIX", radix},
                                   {"EACH(F)", each},
                                   {"DFT(v)", fill("fftDft$($)", {std::to_string(radix), values})},
                                   {"READS_SOURCE", isFirst},
                                   {"CHIRPS_INPUT", pass.chirpsInput},
                                   {"FILTERS", pass.filters},
                                   {"CHIRPS_OUTPUT", pass.chirpsOutput}});
    return gl::fragmentProgram(context,
                               "#include \"fragment/texels.glsl\"\n" +
                                   butterflyFunction(radix, Precision::Single) +
                                   "#include \"fragment/pass.frag.glsl\"\n",
                               defines);
}

/// Tells fragment/results.glsl how `pass` left its results.
void describeResults(const gl::Program& program, const Pass& pass) {
    setUnsigned(program, "resultAxis", unitVector(pass.axis));
    setUnsigned(program, "resultStrides", packedStrides(pass.lineCounts()));
    setUnsigned(program, "resultRadix", pass.kernel.length);
    setUnsigned(program, "resultDone", pass.done);
}

/// The texels and layers between the inputs of a butterfly of `pass` or, where it starts an axis,
/// between neighbouring points.
std::array<std::size_t, 2> resultStep(const Pass& before, const Pass& pass) {
    const std::size_t stride = packedStrides(before.lineCounts())[pass.axis];
    if (before.axis != pass.axis)
        return {stride, 0};
    if (before.filters) // The radices run backwards from here, so the butterflies are the same.
        return {0, 1};
    return {stride * (pass.period / pass.kernel.length / before.kernel.length), 0};
}

class FragmentExecutor final : public Executor {
public:
    FragmentExecutor(Device& device, const Problem& problem)
        : m_device(device), m_passes(planFragmentPasses(problem)),
          m_rows(device.context(), mostButterflies(m_passes)), m_source(device.context(), problem),
          m_target(device.context(), problem.output, m_rows, true),
          m_tableTexture(device.context()) {
        for (std::size_t side = 0; side < std::min(m_sides.size(), m_passes.size()); ++side)
            m_sides[side] = makeSide(side);
        for (const Pass& pass : m_passes)
            m_steps.push_back(prepare(problem, pass));
    }

    void run(const Operands& operands) override {
        gl::Context& context = m_device.context();
        for (std::size_t i = 0; i < m_passes.size(); ++i) {
            m_device.checkCancelled();
            const Pass& pass = m_passes[i];
            const gl::Program& program = *m_steps[i].program;
            use(m_steps[i], pass);
            if (i == 0) {
                m_source.bind(program, operands);
            } else {
                describeResults(program, m_passes[i - 1]);
                const auto step = resultStep(m_passes[i - 1], pass);
                glUniform2ui(program.location("resultStep"), step[0], step[1]);
                program.set("entersAxis", m_passes[i - 1].axis != pass.axis);
            }
            m_sides[i % 2].draw(context, pass.kernel.length, m_rows.height(butterfliesOf(pass)));
            m_sides[i % 2].bind(ResultUnit);
        }
        m_target.program().use();
        describeResults(m_target.program(), m_passes.back());
        m_target.write(context, operands.output, m_passes.back().scale);
    }

private:
    struct Step {
        gl::ProgramPtr program;
        Buffer table;
        std::size_t chirpStart = 0;
        std::size_t filterStart = 0;
    };

    /// A texture that holds the results of every second pass.
    gl::LayeredTexture makeSide(std::size_t firstPass) const {
        std::size_t texels = 0;
        std::size_t layers = 0;
        for (std::size_t i = firstPass; i < m_passes.size(); i += 2) {
            texels = std::max(texels, butterfliesOf(m_passes[i]));
            layers = std::max(layers, m_passes[i].kernel.length);
        }
        return {m_device.context(), m_rows.width(), m_rows.height(texels), layers};
    }

    Step prepare(const Problem& problem, const Pass& pass) const {
        m_device.checkCancelled();
        Step step{passProgram(m_device.context(), problem, pass, m_steps.empty())};
        Table table;
        for (const std::size_t power : {1, 2, 4})
            append(table, roots(pass.done, power, pass.done * pass.kernel.length));
        if (pass.chirpsInput || pass.chirpsOutput)
            step.chirpStart = append(table, chirp(pass.length));
        if (pass.filters)
            step.filterStart = append(table, chirpFilter(chirp(pass.length), pass.period));
        const std::size_t bytes = table.size() * 2 * sizeof(float);
        gl::requireBufferTexels(m_device.context(), bytes, GL_RG32F);
        step.table = Buffer(m_device, Engine::Fragment, bytes);
        step.table.write(rounded(table));
        return step;
    }

    void use(const Step& step, const Pass& pass) const {
        const gl::Program& program = *step.program;
        program.use();
        program.set("rowBits", m_rows.bits);
        program.set("results", ResultUnit);
        program.set("table", TableUnit);
        m_tableTexture.bind(TableUnit, step.table, GL_RG32F);
        setUnsigned(program, "chirpStart", step.chirpStart);
        setUnsigned(program, "filterStart", step.filterStart);
        setUnsigned(program, "counts", pass.lineCounts());
        setUnsigned(program, "axis", unitVector(pass.axis));
        setUnsigned(program, "points", pass.length);
        setUnsigned(program, "done", pass.done);
        program.set("mirrors", pass.symmetry == Symmetry::Mirror);
        program.set("inputSign", 1.0F, pass.conjugatesInput ? -1.0F : 1.0F);
        program.set("outputSign", 1.0F, pass.conjugatesOutput ? -1.0F : 1.0F);
    }

    Device& m_device;
    std::vector<Pass> m_passes;
    TextureRows m_rows;
    SourceReader m_source;
    TargetWriter m_target;
    gl::BufferTexture m_tableTexture;
    std::array<gl::LayeredTexture, 2> m_sides;
    std::vector<Step> m_steps;
};

} // namespace

std::unique_ptr<Executor> makeExecutor(Device& device, const Problem& problem) {
    return std::make_unique<FragmentExecutor>(device, problem);
}

} // namespace phasor::gpu::fragment
