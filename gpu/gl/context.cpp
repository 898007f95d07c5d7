#include "gpu/gl/context.h"

#include "gpu/gl/program.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

namespace phasor::gpu::gl {
namespace {

constexpr const char* lostMessage = "the OpenGL context was lost";

std::string driverString(GLenum name) {
    const auto* text = reinterpret_cast<const char*>(glGetString(name));
    return text ? text : "";
}

std::size_t driverLimit(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return static_cast<std::size_t>(std::max<GLint64>(value, 0));
}

/// Past this, drivers go on in host memory without a word, at a fraction of the speed. Where the
/// driver does not say, as on GPUs that share the host's memory, there is no limit.
std::size_t freeMemory() {
    std::array<GLint, 4> kibibytes{};
    if (epoxy_has_gl_extension("GL_NVX_gpu_memory_info"))
        glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, kibibytes.data());
    else if (epoxy_has_gl_extension("GL_ATI_meminfo"))
        glGetIntegerv(GL_VBO_FREE_MEMORY_ATI, kibibytes.data());
    return kibibytes[0] > 0 ? static_cast<std::size_t>(kibibytes[0]) << 10 : Limits::none;
}

ContextInfo describe(const Limits& ceilings) {
    ContextInfo info{.renderer = driverString(GL_RENDERER),
                     .version = driverString(GL_VERSION),
                     .limits = ceilings};
    const int version = epoxy_gl_version();
    if (!epoxy_is_desktop_gl() || version < 33)
        throw Unsupported("OpenGL 3.3 is needed, and this driver has " + info.version);
    info.hasCompute = version >= 43;
    info.hasBinaries = version >= 41 && driverLimit(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
    info.reportsResets = version >= 45 || epoxy_has_gl_extension("GL_KHR_robustness");
    info.isSoftware = isSoftwareRenderer(info.renderer);

    const auto lower = [](std::size_t& limit, std::size_t to) { limit = std::min(limit, to); };
    Limits& limits = info.limits;
    lower(limits.memoryBytes, freeMemory());
    lower(limits.textureSize, driverLimit(GL_MAX_TEXTURE_SIZE));
    info.bufferTexels =
        std::min(driverLimit(GL_MAX_TEXTURE_BUFFER_SIZE), ceilings.bufferBytes / sizeof(float));
    if (info.hasCompute) {
        GLint width = 0;
        glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, 0, &width);
        lower(limits.groupThreads, width);
        lower(limits.groupThreads, driverLimit(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS));
        lower(limits.sharedBytes, driverLimit(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE));
        lower(limits.bufferBytes, driverLimit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
        lower(limits.groupCount, 65535); // What every driver guarantees.
    }
    return info;
}

/// A lost context may report errors for ever.
void discardErrors() {
    for (int count = 0; count < 8 && glGetError() != GL_NO_ERROR;)
        ++count;
}

void deleteObject(Kind kind, GLuint id) {
    switch (kind) {
    case Kind::Buffer:
        return glDeleteBuffers(1, &id);
    case Kind::Texture:
        return glDeleteTextures(1, &id);
    case Kind::Framebuffer:
        return glDeleteFramebuffers(1, &id);
    case Kind::VertexArray:
        return glDeleteVertexArrays(1, &id);
    case Kind::Program:
        return glDeleteProgram(id);
    case Kind::Query:
        return glDeleteQueries(1, &id);
    }
}

} // namespace

bool isSoftwareRenderer(const std::string& renderer) {
    for (const char* name : {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"})
        if (renderer.find(name) != std::string::npos)
            return true;
    return false;
}

std::string mebibytes(std::size_t bytes) {
    return std::to_string((bytes + (1 << 20) - 1) >> 20) + " MiB";
}

Context::Context(std::unique_ptr<Platform> platform, const DeviceOptions& options)
    : m_platform(std::move(platform)) {
    m_platform->create();
    discardErrors(); // A caller's context may hold some that are not ours.
    m_info = describe(options.limits);
    if (options.diskCache)
        m_diskCache =
            DiskCache(m_info.renderer + m_info.version + driverString(GL_SHADING_LANGUAGE_VERSION));
}

Context::~Context() {
    // Handles can no longer reach the context, and its share group may live on.
    for (const auto& [source, program] : m_programs)
        m_released.emplace_back(Kind::Program, program->id());
    for (const auto& [kind, handle] : m_shared)
        m_released.emplace_back(kind, handle.id());
    if (std::this_thread::get_id() == m_thread && !m_lost && m_platform->makeCurrent())
        deleteReleased();
}

void Context::makeCurrent() {
    m_lost = m_lost || !m_platform->makeCurrent();
    if (m_lost)
        throw DeviceError(lostMessage);
    deleteReleased();
}

void Context::check(const std::string& doing) {
    const GLenum error = glGetError();
    m_lost = m_lost || error == GL_CONTEXT_LOST ||
             (m_info.reportsResets && glGetGraphicsResetStatus() != GL_NO_ERROR);
    if (m_lost)
        throw DeviceError(lostMessage);
    if (error == GL_NO_ERROR)
        return;
    discardErrors();
    if (error == GL_OUT_OF_MEMORY)
        throw DeviceError("the GPU ran out of memory while " + doing);
    throw DeviceError("OpenGL reported error " + std::to_string(error) + " while " + doing);
}

void Context::finish() {
    glFinish();
    check("running a job");
}

unsigned Context::shared(Kind kind) {
    return m_shared.try_emplace(kind, *this, kind).first->second.id();
}

unsigned Context::create(Kind kind, std::size_t bytes) {
    makeCurrent();
    if (bytes > m_info.limits.memoryBytes - m_allocated)
        throw DeviceError("the GPU has no memory left for another " + mebibytes(bytes));
    m_allocated += bytes;
    GLuint id = 0;
    switch (kind) {
    case Kind::Buffer:
        glGenBuffers(1, &id);
        break;
    case Kind::Texture:
        glGenTextures(1, &id);
        break;
    case Kind::Framebuffer:
        glGenFramebuffers(1, &id);
        break;
    case Kind::VertexArray:
        glGenVertexArrays(1, &id);
        break;
    case Kind::Program:
        id = glCreateProgram();
        break;
    case Kind::Query:
        glGenQueries(1, &id);
        break;
    }
    return id;
}

void Context::release(Kind kind, unsigned id, std::size_t bytes) noexcept {
    m_allocated -= bytes;
    {
        const std::lock_guard lock(m_mutex);
        m_released.emplace_back(kind, id);
    }
    if (std::this_thread::get_id() == m_thread && !m_lost && m_platform->makeCurrent())
        deleteReleased();
}

void Context::deleteReleased() noexcept {
    const std::lock_guard lock(m_mutex);
    for (const auto& [kind, id] : m_released)
        deleteObject(kind, id);
    m_released.clear();
}

} // namespace phasor::gpu::gl
