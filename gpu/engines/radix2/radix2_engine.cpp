// The textbook FFT on a GPU, and the one to read first. Along rows and then along columns: put the
// points in bit-reversed order, then run log2 N butterfly passes, each drawing from one texture
// into the other. The shaders are in resources/shaders/radix2.

#include "gpu/engines/fragment/texture_io.h"
#include "gpu/plan/twiddles.h"
#include "gpu/radix2_trace.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <bit>

namespace phasor::gpu::radix2 {
namespace {

using fragment::TextureRows;
using PassKind = Radix2Pass::Kind;

gl::Texture tableTexture(gl::Context& context, const TextureRows& rows, GLenum format,
                         std::vector<float> values) {
    const std::size_t channels = format == GL_R32F ? 1 : 4;
    const std::size_t height = rows.height(values.size() / channels);
    values.resize(rows.width() * height * channels);
    return {context, format, rows.width(), height, values.data()};
}

/// Entry n is n with its bits reversed.
std::vector<float> reversalTable(std::size_t length) {
    std::vector<float> table(length);
    for (std::size_t span = 1; span < length; span *= 2)
        for (std::size_t n = 0; n < span; ++n)
            table[span + n] = table[n] + static_cast<float>(length) / static_cast<float>(2 * span);
    return table;
}

/// Entry span + n serves point n of each transform of `span` points: the steps from it to its two
/// inputs, and the weight of the second.
std::vector<float> butterflyTable(std::size_t length, bool inverse) {
    std::vector<float> table(2 * 4);
    for (std::size_t span = 2; span <= length; span *= 2)
        for (std::size_t n = 0; n < span; ++n) {
            const float half = static_cast<float>(span) / 2;
            const float toFirst = 2 * n < span ? 0 : -half;
            const std::complex<float> weight(root(inverse ? span - n : n, span));
            table.insert(table.end(), {toFirst, toFirst + half, weight.real(), weight.imag()});
        }
    return table;
}

/// Centring is a pass of its own here.
Problem uncentred(Problem problem) {
    problem.input.shift = problem.output.shift = {};
    return problem;
}

class Radix2Executor final : public Executor {
public:
    Radix2Executor(Device& device, gl::Context& context, const Problem& problem)
        : m_device(device), m_problem(problem), m_rows(context, 2 * product(problem.size)),
          m_source(context, uncentred(problem)),
          m_target(context, uncentred(problem).output, m_rows, false),
          m_load(program("load", fragment::SourceReader::defines(problem))),
          m_reorder(program("reorder")), m_butterfly(program("butterfly")),
          m_centre(program("centre")) {
        for (gl::Texture& side : m_sides)
            side = {context, GL_RG32F, m_rows.width(), m_rows.height(product(problem.size))};
        for (const int axis : {0, 1})
            m_reversals[axis] =
                tableTexture(context, m_rows, GL_R32F, reversalTable(problem.size[axis]));
        m_butterflies = tableTexture(
            context, m_rows, GL_RGBA32F,
            butterflyTable(std::max(problem.size[0], problem.size[1]), problem.inverse));
    }

    void run(const Operands& operands) override {
        gl::Context& context = m_device.context();
        use(*m_load, 0);
        m_load->set("mirrors", m_problem.type == Type::C2R);
        m_source.bind(*m_load, operands);
        draw({PassKind::Load});
        centre(m_problem.input);
        for (const int axis : {0, 1})
            if (m_problem.size[axis] > 1)
                transformAxis(axis);
        centre(m_problem.output);
        m_target.program().use();
        fragment::setUnsigned(m_target.program(), "resultStrides",
                              fragment::packedStrides(m_problem.size));
        m_target.write(context, operands.output, m_problem.scale()); // An inverse divides by N.
    }

    std::vector<Radix2Pass>* trace = nullptr; ///< takes a copy of each pass

private:
    void transformAxis(int axis) {
        use(*m_reorder, axis);
        m_reversals[axis].bind(fragment::TableUnit);
        draw({PassKind::Reorder, axis});
        use(*m_butterfly, axis);
        m_butterflies.bind(fragment::TableUnit);
        for (std::size_t span = 2; span <= m_problem.size[axis]; span *= 2) {
            m_butterfly->set("span", static_cast<int>(span));
            draw({PassKind::Butterfly, axis, span});
        }
    }

    void centre(const View& view) {
        for (const int axis : {0, 1})
            if (view.shift[axis] != 0) {
                use(*m_centre, axis);
                draw({PassKind::Centre, axis});
            }
    }

    /// The ping-pong: what one pass draws, the next one reads.
    void draw(Radix2Pass pass) {
        std::swap(m_sides[0], m_sides[1]);
        gl::drawPass(m_device.context(), m_sides[0]);
        m_sides[0].bind(fragment::ResultUnit);
        if (trace == nullptr)
            return;
        pass.values.resize(static_cast<std::size_t>(m_sides[0].width()) * m_sides[0].height());
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RG, GL_FLOAT, pass.values.data());
        pass.values.resize(product(m_problem.size));
        trace->push_back(std::move(pass));
    }

    void use(const gl::Program& pass, int axis) const {
        pass.use();
        pass.set("rowBits", m_rows.bits);
        pass.set("bits", std::countr_zero(m_problem.size[0]), std::countr_zero(m_problem.size[1]));
        pass.set("axis", axis);
        pass.set("data", fragment::ResultUnit);
        pass.set("table", fragment::TableUnit);
    }

    gl::ProgramPtr program(const std::string& name, const gl::Defines& defines = {}) const {
        return gl::fragmentProgram(m_device.context(),
                                   gl::shaderFile("radix2/" + name + ".frag.glsl"), defines);
    }

    Device& m_device;
    Problem m_problem;
    TextureRows m_rows;
    fragment::SourceReader m_source;
    fragment::TargetWriter m_target;
    gl::ProgramPtr m_load, m_reorder, m_butterfly, m_centre;
    std::array<gl::Texture, 2> m_sides;
    std::array<gl::Texture, 2> m_reversals;
    gl::Texture m_butterflies;
};

} // namespace

std::unique_ptr<Executor> makeExecutor(Device& device, const Problem& problem) {
    return std::make_unique<Radix2Executor>(device, device.context(), problem);
}

} // namespace phasor::gpu::radix2

namespace phasor::gpu {

std::vector<Radix2Pass> traceRadix2(Device& device, std::span<const Complex> square,
                                    std::size_t side) {
    const Problem problem = makeProblem({.shape = {side, side}, .centred = true});
    if (!std::has_single_bit(side) || square.size() != side * side)
        throw InvalidArgument("a trace takes a square whose side is a power of two");
    Buffer input(device, Engine::Radix2, square.size_bytes());
    Buffer output(device, Engine::Radix2, square.size_bytes());
    input.write(square);
    std::vector<Radix2Pass> passes;
    radix2::Radix2Executor executor(device, device.context(), problem);
    executor.trace = &passes;
    executor.run({input, output});
    device.finish();
    return passes;
}

} // namespace phasor::gpu
