#include "gpu/engines/fragment/texture_io.h"

#include "gpu/gl/context.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <bit>

namespace phasor::gpu::fragment {
namespace {

constexpr std::size_t stripTexels = 1 << 22;

std::size_t scalarsPerTexel(const View& view) {
    return view.holdsPairs() ? 2 : 1;
}

GLenum texelFormat(const View& view) {
    return view.holdsPairs() ? GL_RG32F : GL_R32F;
}

std::size_t reachableTexels(const gl::Context& context, const View& view) {
    const std::size_t texels = view.scalars() / scalarsPerTexel(view);
    gl::requireBufferTexels(context, view.scalars() * sizeof(float), texelFormat(view));
    return texels;
}

void setView(const gl::Program& program, const std::string& name, const View& view) {
    Index4 stride = view.stride;
    for (std::size_t& distance : stride)
        distance /= scalarsPerTexel(view);
    setUnsigned(program, name + ".extent", view.extent);
    setUnsigned(program, name + ".stride", stride);
    setUnsigned(program, name + ".shift", view.shift);
    setUnsigned(program, name + ".re", view.real);
    setUnsigned(program, name + ".im", view.imag);
    setUnsigned(program, name + ".isComplex", view.complex ? 1 : 0);
}

/// Copies the framebuffer's first `count` texels to the pixel pack buffer, from texel `first` on.
void readTexels(const View& view, std::size_t width, std::size_t first, std::size_t count) {
    const auto read = [&](std::size_t row, std::size_t columns, std::size_t rows) {
        const std::size_t offset = (first + row * width) * scalarsPerTexel(view) * sizeof(float);
        if (columns * rows > 0)
            glReadPixels(0, row, columns, rows, view.holdsPairs() ? GL_RG : GL_RED, GL_FLOAT,
                         reinterpret_cast<void*>(offset)); // NOLINT(performance-no-int-to-ptr)
    };
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    for (const GLenum setting :
         {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES})
        glPixelStorei(setting, 0);
    read(0, width, count / width);
    read(count / width, count % width, 1);
}

} // namespace

TextureRows::TextureRows(const gl::Context& context, std::size_t texels)
    : bits(static_cast<int>(std::bit_width(texels - 1) + 1) / 2) {
    const std::size_t limit = context.info().limits.textureSize;
    if (width() > limit || height(texels) > limit)
        throw Unsupported(std::to_string(texels) + " texels do not fit in this GPU's textures of " +
                          std::to_string(limit) + " a side");
}

void setUnsigned(const gl::Program& program, const std::string& name, std::size_t value) {
    glUniform1ui(program.location(name.c_str()), value);
}

void setUnsigned(const gl::Program& program, const std::string& name, const Index4& values) {
    glUniform4ui(program.location(name.c_str()), values[0], values[1], values[2], values[3]);
}

Index4 unitVector(int axis) {
    Index4 vector{};
    vector[axis] = 1;
    return vector;
}

SourceReader::SourceReader(gl::Context& context, const Problem& problem)
    : m_view(problem.input), m_factor(problem.factor), m_data(context), m_factorData(context) {
    reachableTexels(context, m_view);
}

gl::Defines SourceReader::defines(const Problem& problem) {
    return {{"SOURCE_PAIRS", problem.input.holdsPairs()},
            {"GAIN_FACTOR", problem.factor == Factor::Gain},
            {"COMPLEX_FACTOR", problem.factor == Factor::Complex}};
}

void SourceReader::bind(const gl::Program& program, const Operands& operands) const {
    setView(program, "source", m_view);
    program.set("sourceData", SourceUnit);
    program.set("factorData", FactorUnit);
    m_data.bind(SourceUnit, operands.input, texelFormat(m_view));
    if (m_factor != Factor::None)
        m_factorData.bind(FactorUnit, *operands.factor,
                          m_factor == Factor::Gain ? GL_R32F : texelFormat(m_view));
}

TargetWriter::TargetWriter(gl::Context& context, const View& view, const TextureRows& rows,
                           bool layered)
    : m_view(view), m_rows(rows), m_texels(reachableTexels(context, view)),
      m_digits(digitsOf(view)),
      m_program(gl::fragmentProgram(context, gl::shaderFile("fragment/store.frag.glsl"),
                                    {{"LAYERED", layered}, {"DIGITS", m_digits.size()}})),
      m_strip(context, texelFormat(view), rows.width(),
              std::min(rows.height(std::min(m_texels, stripTexels)),
                       context.info().limits.textureSize)),
      m_oldData(context) {}

std::vector<TargetWriter::Digit> TargetWriter::digitsOf(const View& view) {
    std::vector<Digit> digits;
    for (int axis = 0; axis <= itemAxis; ++axis)
        if (view.extent[axis] > 1)
            digits.push_back(
                {view.stride[axis] / scalarsPerTexel(view), view.extent[axis], unitVector(axis)});
    if (view.complex && !view.holdsPairs())
        digits.push_back({std::max(view.real, view.imag), 2});
    std::ranges::sort(digits, [](const Digit& a, const Digit& b) { return a.stride > b.stride; });
    // A spare digit lets one program serve 1D and 2D.
    digits.resize(std::max<std::size_t>(digits.size(), 2));
    return digits;
}

void TargetWriter::write(gl::Context& context, Buffer& output, double scale) const {
    const gl::Program& store = *m_program;
    for (std::size_t i = 0; i < m_digits.size(); ++i) {
        const std::string name = "digits[" + std::to_string(i) + "]";
        setUnsigned(store, name + ".stride", m_digits[i].stride);
        setUnsigned(store, name + ".extent", m_digits[i].extent);
        setUnsigned(store, name + ".axis", m_digits[i].axis);
    }
    setView(store, "target", m_view);
    store.set("rowBits", m_rows.bits);
    store.set("scale", static_cast<float>(scale));
    store.set("results", ResultUnit);
    store.set("oldData", SourceUnit);
    m_oldData.bind(SourceUnit, output, texelFormat(m_view));

    glBindBuffer(GL_PIXEL_PACK_BUFFER, output.glBuffer());
    const std::size_t strip = m_rows.width() * m_strip.height();
    for (std::size_t first = 0; first < m_texels; first += strip) {
        const std::size_t count = std::min(strip, m_texels - first);
        setUnsigned(store, "firstOffset", first);
        gl::drawPass(context, m_strip, static_cast<int>(m_rows.height(count)));
        readTexels(m_view, m_rows.width(), first, count);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

} // namespace phasor::gpu::fragment
