#include "gpu/gl/buffer_storage.h"

#include "gpu/gl/context.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <cstring>

namespace phasor::gpu::gl {
namespace {

/// Transfers go in pieces that fit the processor's cache.
constexpr std::size_t transferBytes = 8 << 20;

class BufferStorage final : public Storage {
public:
    BufferStorage(Context& context, GLuint id, std::size_t bytes, Handle owned)
        : m_context(context.weak_from_this()), m_id(id), m_bytes(bytes), m_owned(std::move(owned)) {
    }

    std::size_t bytes() const override { return m_bytes; }
    unsigned glBuffer() const override { return m_id; }

    void write(std::span<const std::byte> source, std::size_t offset) override {
        Context& context = current();
        glBindBuffer(GL_COPY_WRITE_BUFFER, m_id);
        for (std::size_t done = 0; done < source.size(); done += transferBytes)
            glBufferSubData(GL_COPY_WRITE_BUFFER, offset + done,
                            std::min(transferBytes, source.size() - done), &source[done]);
        context.check("copying to the GPU");
    }

    /// Reading the buffer itself is slow, and makes drivers move it into host memory for good.
    void read(std::span<std::byte> target, std::size_t offset) const override {
        Context& context = current();
        bindStaging(context);
        glBindBuffer(GL_COPY_READ_BUFFER, m_id);
        for (std::size_t done = 0; done < target.size(); done += transferBytes) {
            const std::size_t count = std::min(transferBytes, target.size() - done);
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, offset + done, 0, count);
            context.check("running a job");
            const void* mapped = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, count, GL_MAP_READ_BIT);
            context.check("copying from the GPU");
            if (mapped != nullptr)
                std::memcpy(&target[done], mapped, count);
            if (mapped == nullptr || glUnmapBuffer(GL_COPY_WRITE_BUFFER) == GL_FALSE)
                throw DeviceError("the GPU's result could not be read");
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

    static void bindStaging(Context& context) {
        const GLuint staging = context.shared(Kind::Buffer);
        const bool isNew = glIsBuffer(staging) == GL_FALSE;
        glBindBuffer(GL_COPY_WRITE_BUFFER, staging);
        if (isNew && epoxy_gl_version() >= 44)
            glBufferStorage(GL_COPY_WRITE_BUFFER, transferBytes, nullptr,
                            GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
        else if (isNew)
            glBufferData(GL_COPY_WRITE_BUFFER, transferBytes, nullptr, GL_STREAM_READ);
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
