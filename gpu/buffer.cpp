#include "gpu/buffer.h"

#include "gpu/device.h"
#include "gpu/engines/cpu/host_memory.h"
#include "gpu/gl/buffer_storage.h"

#include <algorithm>

namespace phasor::gpu {
namespace {

class HostStorage final : public Storage {
public:
    explicit HostStorage(std::span<std::byte> borrowed) : m_memory(borrowed) {}
    explicit HostStorage(std::size_t bytes)
        : m_owned(bytes), m_memory(m_owned.as<std::byte>(), bytes) {}

    std::size_t bytes() const override { return m_memory.size(); }
    void* address() const override { return m_memory.data(); }
    void write(std::span<const std::byte> source, std::size_t offset) override {
        std::copy_n(source.data(), source.size(), m_memory.data() + offset);
    }
    void read(std::span<std::byte> target, std::size_t offset) const override {
        std::copy_n(m_memory.data() + offset, target.size(), target.data());
    }

private:
    cpu::HostMemory m_owned;
    std::span<std::byte> m_memory;
};

void checkRange(std::size_t offset, std::size_t count, std::size_t size) {
    if (offset > size || count > size - offset)
        throw InvalidArgument(std::to_string(count) + " bytes at offset " + std::to_string(offset) +
                              " do not fit in a buffer of " + std::to_string(size));
}

} // namespace

Buffer::Buffer() = default;
Buffer::~Buffer() = default;
Buffer::Buffer(Buffer&&) noexcept = default;
Buffer& Buffer::operator=(Buffer&&) noexcept = default;

Buffer::Buffer(Device& device, Engine engine, std::size_t bytes) {
    if (engine == Engine::Auto)
        throw InvalidArgument("a buffer belongs to a named engine, such as a plan's");
    if (engine == Engine::Cpu)
        m_storage = std::make_unique<HostStorage>(bytes);
    else
        m_storage = gl::allocateStorage(device.context(), bytes);
}

Buffer Buffer::wrap(std::span<std::byte> memory) {
    Buffer buffer;
    buffer.m_storage = std::make_unique<HostStorage>(memory);
    return buffer;
}

Buffer Buffer::wrap(Device& device, unsigned glBuffer) {
    Buffer buffer;
    buffer.m_storage = gl::borrowStorage(device.context(), glBuffer);
    return buffer;
}

std::size_t Buffer::bytes() const {
    return m_storage ? m_storage->bytes() : 0;
}

unsigned Buffer::glBuffer() const {
    return m_storage ? m_storage->glBuffer() : 0;
}

void* Buffer::address() const {
    return m_storage ? m_storage->address() : nullptr;
}

void Buffer::writeBytes(std::span<const std::byte> source, std::size_t offset) {
    checkRange(offset, source.size(), bytes());
    if (!source.empty())
        m_storage->write(source, offset);
}

void Buffer::readBytes(std::span<std::byte> target, std::size_t offset) const {
    checkRange(offset, target.size(), bytes());
    if (!target.empty())
        m_storage->read(target, offset);
}

} // namespace phasor::gpu
