#include "gpu/gl/program.h"

#include "gpu/gl/context.h"

#include <epoxy/gl.h>

#include <array>
#include <cstring>

namespace phasor::gpu::gl {
namespace {

struct Stage {
    GLenum type;
    std::string source;
};

constexpr std::size_t mostIdlePrograms = 256;

bool isLinked(GLuint program) {
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked == GL_TRUE;
}

void compileAndLink(GLuint program, const std::vector<Stage>& stages) {
    std::string log;
    std::array<char, 1024> text{};
    for (const Stage& stage : stages) {
        const GLuint shader = glCreateShader(stage.type);
        const char* source = stage.source.c_str();
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
        log += text.data();
        glAttachShader(program, shader);
        glDeleteShader(shader); // It goes with the program.
    }
    glLinkProgram(program);
    if (isLinked(program))
        return;
    glGetProgramInfoLog(program, text.size(), nullptr, text.data());
    log = log.empty() ? text.data() : log;
    throw DeviceError("a shader did not build: " + log.erase(log.find_last_not_of("\n ") + 1));
}

/// A stored binary is its format, then the driver's bytes.
bool loadBinary(GLuint program, const std::optional<std::string>& stored) {
    GLenum format = 0;
    if (!stored || stored->size() <= sizeof format)
        return false;
    std::memcpy(&format, stored->data(), sizeof format);
    glProgramBinary(program, format, stored->data() + sizeof format,
                    static_cast<GLsizei>(stored->size() - sizeof format));
    return glGetError() == GL_NO_ERROR && isLinked(program);
}

std::string binaryOf(GLuint program) {
    GLint length = 0;
    glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
    GLenum format = 0;
    std::string stored(sizeof format + length, '\0');
    if (length > 0)
        glGetProgramBinary(program, length, nullptr, &format, stored.data() + sizeof format);
    std::memcpy(stored.data(), &format, sizeof format);
    return stored;
}

ProgramPtr cachedProgram(Context& context, const std::vector<Stage>& stages) {
    std::string key;
    for (const Stage& stage : stages)
        key += stage.source;
    auto& programs = context.programs();
    if (const auto found = programs.find(key); found != programs.end())
        return found->second;
    if (programs.size() > mostIdlePrograms)
        std::erase_if(programs, [](const auto& entry) { return entry.second.use_count() == 1; });

    auto program = std::make_shared<Program>(Handle(context, Kind::Program));
    context.check("running a job");
    const bool binaries = context.info().hasBinaries;
    if (!binaries || !loadBinary(program->id(), context.diskCache().read(key))) {
        if (binaries)
            glProgramParameteri(program->id(), GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
        compileAndLink(program->id(), stages);
        ++context.compiledPrograms;
        if (binaries)
            context.diskCache().write(key, binaryOf(program->id()));
    }
    context.check("building a shader");
    return programs[key] = program;
}

} // namespace

void Program::use() const {
    glUseProgram(id());
}

int Program::location(const char* name) const {
    return glGetUniformLocation(id(), name);
}

void Program::set(const char* name, int x) const {
    glUniform1i(location(name), x);
}

void Program::set(const char* name, int x, int y) const {
    glUniform2i(location(name), x, y);
}

void Program::set(const char* name, int x, int y, int z) const {
    glUniform3i(location(name), x, y, z);
}

void Program::set(const char* name, int x, int y, int z, int w) const {
    glUniform4i(location(name), x, y, z, w);
}

void Program::set(const char* name, float x) const {
    glUniform1f(location(name), x);
}

void Program::set(const char* name, float x, float y) const {
    glUniform2f(location(name), x, y);
}

void Program::set(const char* name, float x, float y, float z) const {
    glUniform3f(location(name), x, y, z);
}

void Program::set(const char* name, float x, float y, float z, float w) const {
    glUniform4f(location(name), x, y, z, w);
}

ProgramPtr computeProgram(Context& context, const std::string& text, const Defines& defines) {
    if (!context.info().hasCompute)
        throw Unsupported("compute shaders need OpenGL 4.3");
    return cachedProgram(context, {{GL_COMPUTE_SHADER, composeShader(430, defines, text)}});
}

ProgramPtr fragmentProgram(Context& context, const std::string& text, const Defines& defines,
                           const std::string& vertexText) {
    const std::string vertex = vertexText.empty() ? shaderFile("cover.vert.glsl") : vertexText;
    return cachedProgram(context, {{GL_VERTEX_SHADER, composeShader(330, defines, vertex)},
                                   {GL_FRAGMENT_SHADER, composeShader(330, defines, text)}});
}

} // namespace phasor::gpu::gl
