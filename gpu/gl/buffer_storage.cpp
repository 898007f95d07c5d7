#include "gpu/gl/buffer_storage.h"

#include "gpu/gl/context.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <cstring>

namespace phasor::gpu::gl {
namespace {

/// Transfers go in pieces that fit the processor's cache.
constexpr std::size_t transferBytes = 8 << 20;

/// The one buffer in host memory that all transfers go through.
void bindStaging(Context& context, GLenum target) {
    const GLuint staging = context.shared(Kind::Buffer);
    const bool isNew = glIsBuffer(staging) == GL_FALSE;
    glBindBuffer(target, staging);
    if (isNew && epoxy_has_gl_extension("GL_ARB_buffer_storage"))
        glBufferStorage(target, transferBytes, nullptr,
                        GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_CLIENT_STORAGE_BIT);
    else if (isNew)
        glBufferData(target, transferBytes, nullptr, GL_STREAM_READ);
}

template <typename Copy>
void withMapped(Context& context, GLenum target, std::size_t bytes, GLbitfield access,
                const Copy& copy) {
    void* mapped = glMapBufferRange(target, 0, static_cast<GLsizeiptr>(bytes), access);
    if (mapped != nullptr)
        copy(mapped);
    const bool intact = mapped != nullptr && glUnmapBuffer(target) == GL_TRUE;
    context.check("running a job");
    if (!intact)
        throw DeviceError("data was lost on its way to or from the GPU");
}

class BufferStorage final : public Storage {
public:
    BufferStorage(Context& context, GLuint id, std::size_t bytes, Handle owned)
        : m_context(context.weak_from_this()), m_id(id), m_bytes(bytes), m_owned(std::move(owned)) {
    }

    std::size_t bytes() const override { return m_bytes; }
    unsigned glBuffer() const override { return m_id; }

    /// Not by glBufferSubData: NVIDIA's driver 580 can go on showing a compute shader the old
    /// contents of a buffer that was still in use when it was written that way.
    void write(std::span<const std::byte> source, std::size_t offset) override {
        Context& context = current();
        bindStaging(context, GL_COPY_READ_BUFFER);
        glBindBuffer(GL_COPY_WRITE_BUFFER, m_id);
        for (std::size_t done = 0; done < source.size(); done += transferBytes) {
            const std::size_t count = std::min(transferBytes, source.size() - done);
            withMapped(context, GL_COPY_READ_BUFFER, count, GL_MAP_WRITE_BIT,
                       [&](void* mapped) { std::memcpy(mapped, &source[done], count); });
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, offset + done, count);
        }
        context.check("copying to the GPU");
    }

    /// Reading the buffer itself is slow, and makes drivers move it into host memory for good.
    void read(std::span<std::byte> target, std::size_t offset) const override {
        Context& context = current();
        bindStaging(context, GL_COPY_WRITE_BUFFER);
        glBindBuffer(GL_COPY_READ_BUFFER, m_id);
        for (std::size_t done = 0; done < target.size(); done += transferBytes) {
            const std::size_t count = std::min(transferBytes, target.size() - done);
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, offset + done, 0, count);
            withMapped(context, GL_COPY_WRITE_BUFFER, count, GL_MAP_READ_BIT,
                       [&](void* mapped) { std::memcpy(&target[done], mapped, count); });
        }
    }

private:
    Context& current() const {
        const auto context = m_context.lock();
        if (!context)
            throw InvalidArgument("the buffer has outlived its device");
        context->makeCurrent();
        return *context;
    }

    std::weak_ptr<Context> m_context;
    GLuint m_id;
    std::size_t m_bytes;
    Handle m_owned;
};

} // namespace

std::unique_ptr<Storage> allocateStorage(Context& context, std::size_t bytes) {
    Handle handle(context, Kind::Buffer, bytes);
    const GLuint id = handle.id();
    glBindBuffer(GL_COPY_WRITE_BUFFER, id);
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STATIC_COPY);
    context.check("making a buffer of " + mebibytes(bytes));
    return std::make_unique<BufferStorage>(context, id, bytes, std::move(handle));
}

std::unique_ptr<Storage> borrowStorage(Context& context, unsigned buffer) {
    if (glIsBuffer(buffer) == GL_FALSE)
        throw InvalidArgument(std::to_string(buffer) + " names no buffer in the device's context");
    GLint64 bytes = 0;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
    return std::make_unique<BufferStorage>(context, buffer, bytes, Handle());
}

} // namespace phasor::gpu::gl
