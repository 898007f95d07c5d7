#pragma once

#include "gpu/gl/handle.h"
#include "gpu/gl/shader_source.h"

#include <memory>
#include <string>

namespace phasor::gpu::gl {

/// A linked program. The setters need it to be in use, and ignore names that it lacks.
class Program {
public:
    explicit Program(Handle handle) : m_handle(std::move(handle)) {}

    unsigned id() const { return m_handle.id(); }
    void use() const;
    int location(const char* name) const;

    void set(const char* name, int x) const;
    void set(const char* name, int x, int y) const;
    void set(const char* name, int x, int y, int z) const;
    void set(const char* name, int x, int y, int z, int w) const;
    void set(const char* name, float x) const;
    void set(const char* name, float x, float y) const;
    void set(const char* name, float x, float y, float z) const;
    void set(const char* name, float x, float y, float z, float w) const;

private:
    Handle m_handle;
};

using ProgramPtr = std::shared_ptr<const Program>;

// Programs are cached in memory and as binaries on disk, so users of one text share its uniforms.
// Texts have no version line and may use #include: see composeShader(), and shaderFile() for the
// text of a file. All throw DeviceError with the driver's log.

/// GLSL 4.30.
ProgramPtr computeProgram(Context& context, const std::string& text, const Defines& defines = {});

/// GLSL 3.30. With no vertex text, it is for drawPass().
ProgramPtr fragmentProgram(Context& context, const std::string& text, const Defines& defines = {},
                           const std::string& vertexText = {});

} // namespace phasor::gpu::gl
